// Handles MCP requests, independently of the transport.
#pragma once

#include <stop_token>

#include "protocols/mcp/elicitation.hpp"
#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

/// A handler reaches the client through this struct while a request is in progress.
struct Peer {
  const std::stop_token& cancellation;
  const Send& send;
  PendingElicitations& elicitations;
  /// The client declared these features in its handshake.
  ClientFeatures features;
};

/// Returns whether the request may take so long that the transport has to keep reading meanwhile.
bool may_block(const Request& request);

RpcResult<Json> handle_request(Service& service, Request& request, const Peer& peer);

}  // namespace hubward::mcp
