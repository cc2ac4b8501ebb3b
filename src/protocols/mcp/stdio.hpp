// The stdio transport carries one JSON message on each line.
#pragma once

#include <stop_token>

#include "base/descriptor.hpp"
#include "base/result.hpp"
#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

inline constexpr std::size_t max_message_bytes = 8_MiB;

/// Serves until `input` ends, `output` breaks or `shutdown` is requested. After the end of input,
/// open calls get a moment to finish before they are cancelled.
Result<> serve_stdio(Service& service, int input, int output, const std::stop_token& shutdown,
                     const MessageLogger& logger = {});

}  // namespace hubward::mcp
