// Asks the client's user to fill in a form or to open a page, in either era.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

/// The ways in which a client can ask its user.
struct alignas(2) Modes {
  bool form = false;
  bool url = false;

  static Modes in(const Json& capabilities);
};

/// In the legacy era the server sends a request of its own, and waits for the response.
class PendingElicitations {
 public:
  /// Null if no answer comes.
  Json ask(const Question& question, const std::stop_token& cancellation, const Send& send);
  void take(Response response);

 private:
  std::mutex mutex_;
  std::condition_variable answered_;
  std::map<std::string, std::optional<Json>, std::less<>> open_;
};

/// In the modern era the call ends with the question, and the client repeats it with the answer.
class RoundTrip {
 public:
  explicit RoundTrip(const Json& params) : params_(params) {}

  /// Whether the call carries a state that this server cannot have given out. One that is merely
  /// out of date gets the question anew.
  [[nodiscard]] bool has_altered_state() const;

  /// The answer that the call carries, if that is to this very question; otherwise null.
  Json ask(const Question& question);

  /// The result to give in place of the tool's; null if no question is open.
  [[nodiscard]] const Json& result() const { return result_; }

 private:
  const Json& params_;
  bool is_spent_ = false;
  Json result_;
};

}  // namespace hubward::mcp
