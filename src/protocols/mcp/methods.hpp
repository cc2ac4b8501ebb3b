// The requests that the server answers, whatever the transport.
#pragma once

#include <stop_token>

#include "protocols/mcp/elicitation.hpp"
#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

/// The ways to the client while one of its requests is under way.
struct Peer {
  const std::stop_token& cancellation;
  const Send& send;
  PendingElicitations& elicitations;
  /// What the client has declared in a handshake.
  Modes modes;
};

/// Whether answering may take long enough that the transport has to keep reading meanwhile.
bool may_block(const Request& request);

RpcResult<Json> answer(Service& service, Request& request, const Peer& peer);

}  // namespace hubward::mcp
