// The stdio and HTTP servers share this start-up code for the settings and the log.
#pragma once

#include "cli/command.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::cli {

using Serve = Result<> (*)(App&, const config::Runtime&, const mcp::MessageLogger&);

/// Logs the server's own messages and, on request, its traffic with the client.
Result<Exit> run_server(App& app, Serve serve);

}  // namespace hubward::cli
