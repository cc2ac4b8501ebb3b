// The requests that the server answers, whatever the transport.
#pragma once

#include <functional>
#include <stop_token>

#include "mcp/jsonrpc.hpp"
#include "mcp/service.hpp"

namespace hubward::mcp {

/// Sends one message to the client.
using Send = std::function<void(const Json& message)>;

/// Whether answering may take long enough that the transport has to keep reading meanwhile.
bool may_block(const Request& request);

/// The result of a request. `notify` carries the notifications that belong to it.
RpcResult<Json> answer(Service& service, Request& request, const std::stop_token& cancellation,
                       const Send& notify);

}  // namespace hubward::mcp
