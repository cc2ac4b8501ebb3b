// This function assembles and runs `hubward http`, which serves many callers.
#pragma once

#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::mcp_http {

/// Serves until `shutdown` is requested and the open calls are answered. `announce` receives the
/// endpoint once the server is listening.
Result<> serve(const config::Runtime& runtime, const std::stop_token& shutdown,
               const Notify& announce, const mcp::MessageLogger& logger);

}  // namespace hubward::mcp_http
