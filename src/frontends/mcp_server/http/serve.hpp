// `hubward http`: puts the parts together for many callers.
#pragma once

#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::team {

/// Serves until `shutdown` is requested and the open calls are answered. `announce` is told the
/// endpoint once requests are taken.
Result<> serve(const config::Surroundings& surroundings, const std::stop_token& shutdown,
               const Notify& announce, const mcp::Tap& tap);

}  // namespace hubward::team
