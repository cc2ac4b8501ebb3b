// The Streamable HTTP transport, in both eras.
//
// A legacy session's id is random, and ends in what the client has declared in its handshake. So
// any replica can serve any session, and none is ever stored. Only an answer to a question, or a
// cancellation, has to reach the process that has the call.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "protocols/http/exchange.hpp"
#include "protocols/mcp/elicitation.hpp"

namespace hubward::mcp {

/// All that is under way for one caller, who can neither answer nor cancel another's.
class HttpTransport {
 public:
  /// Sees each request first, and may answer in the service's place.
  using Screen = std::function<std::optional<http::Response>(const Request&)>;

  /// Answers a POST. Called on several threads at once.
  void serve(Service& service, http::Exchange& exchange, const Screen& screen = {},
             const MessageLogger& tap = {});

 private:
  class Post;

  PendingElicitations elicitations_;
  std::mutex mutex_;
  /// By session and request id.
  std::multimap<std::string, std::stop_source> open_calls_;
};

}  // namespace hubward::mcp
