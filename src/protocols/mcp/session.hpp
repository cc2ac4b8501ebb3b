// A session tracks one client's calls: which are in progress, and which it has cancelled.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "base/thread_pool.hpp"
#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/methods.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

/// This many calls run concurrently. Further calls are queued.
inline constexpr std::size_t max_running_calls = 64;
/// Past this many calls, running or waiting, a new one is refused.
inline constexpr std::size_t max_open_calls = 1024;

class Session {
 public:
  /// `send` is called from several threads.
  Session(Service& service, Send send) : service_(service), send_(std::move(send)) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Cancels the calls that are still open, and waits for them to stop.
  ~Session();

  /// Takes a message or a batch, always on the same thread, and never waits for a tool.
  void receive(Json message);

  void await_calls(const Deadline& deadline) { workers_.await_idle(deadline); }

 private:
  /// This runs exactly once for each message: with its response, or with nothing if it has none.
  using Respond = std::function<void(std::optional<Json> response)>;

  void receive_batch(Json batch);
  void dispatch(Json message, Respond respond);
  void start(Request request, Respond respond);
  Json serve(Request& request, const std::stop_token& cancellation);
  void cancel(const Json& id);

  Service& service_;
  Send send_;
  bool accepts_batches_ = false;
  std::atomic<ClientFeatures> features_;
  PendingElicitations elicitations_;
  std::mutex mutex_;
  std::map<std::string, std::stop_source> open_calls_;  ///< Keys are the ids as JSON text.
  ThreadPool workers_{max_running_calls};
};

}  // namespace hubward::mcp
