#pragma once

#include <functional>

#include "cli/command.hpp"
#include "frontends/mcp_server/local_server.hpp"

namespace hubward::cli {

/// Loads the settings, and runs `work` on a hub made from them.
Result<Exit> with_server(const Invocation& invocation,
                         const std::function<Result<Exit>(const server::CallerSession&)>& work);

}  // namespace hubward::cli
