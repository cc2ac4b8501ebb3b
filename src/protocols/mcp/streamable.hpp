// Implements the Streamable HTTP transport, in both protocol modes.
//
// A legacy session's id is random, and ends in the features from the client's handshake.
// So any replica can serve any session, and none is stored. Only an answer to an elicitation, or a
// cancellation, has to reach the process that runs the call.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "protocols/http/exchange.hpp"
#include "protocols/mcp/elicitation.hpp"

namespace hubward::mcp {

/// Each caller has its own transport, so it can neither answer nor cancel another caller's calls.
class HttpTransport {
 public:
  /// An interceptor sees each request first, and may answer in place of the service.
  using Interceptor = std::function<std::optional<http::Response>(const Request&)>;

  /// Answers a POST. Several threads may call this at once.
  void serve(Service& service, http::Exchange& exchange, const Interceptor& intercept = {},
             const MessageLogger& logger = {});

 private:
  class Post;

  PendingElicitations elicitations_;
  std::mutex mutex_;
  /// The key is the session and the request id.
  std::multimap<std::string, std::stop_source> open_calls_;
};

}  // namespace hubward::mcp
