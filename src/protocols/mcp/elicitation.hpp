// Asks the client's user to fill in a form or to open a page, in either protocol mode.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

/// A client declares in which of these ways it can ask its user.
struct alignas(4) ClientFeatures {
  bool form = false;
  bool url = false;
  /// The client shows MCP Apps.
  bool apps = false;

  static ClientFeatures in(const Json& capabilities);
};

/// In legacy mode the server sends a request of its own, and waits for the response.
class PendingElicitations {
 public:
  /// Returns null if no answer comes.
  Json ask(const Elicitation& elicitation, const std::stop_token& cancellation, const Send& send);
  void deliver(Response response);

 private:
  std::mutex mutex_;
  std::condition_variable answered_;
  std::map<std::string, std::optional<Json>, std::less<>> open_;
};

/// In modern mode the call ends with the question, and the client repeats it with the answer.
class ElicitationRoundTrip {
 public:
  explicit ElicitationRoundTrip(const Json& params) : params_(params) {}

  /// Returns whether the call carries a state that this server cannot have issued. A state that is
  /// merely out of date gets the question again.
  [[nodiscard]] bool has_altered_state() const;

  /// Returns the answer that the call carries, if it belongs to this elicitation, or else null.
  Json ask(const Elicitation& elicitation);

  /// Returns the result to send in place of the tool's, or null if no question is open.
  [[nodiscard]] const Json& result() const { return result_; }

 private:
  const Json& params_;
  bool is_answer_used_ = false;
  Json result_;
};

}  // namespace hubward::mcp
