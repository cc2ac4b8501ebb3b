// The stdio and HTTP servers share this start-up code for the settings and the log.
#pragma once

#include "cli/command.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::cli {

using Serve = Result<> (*)(App&, const config::Runtime&, const mcp::MessageLogger&);

Result<Exit> run_server(App& app, Serve serve);

}  // namespace hubward::cli
