// `hubward http`: puts the parts together for many callers.
#pragma once

#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::team {

/// Serves until `shutdown` is requested and the open calls are answered. `announce` is told the
/// endpoint once requests are taken.
Result<> serve(const config::Runtime& runtime, const std::stop_token& shutdown,
               const Notify& announce, const mcp::MessageLogger& tap);

}  // namespace hubward::team
