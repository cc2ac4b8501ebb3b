#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace hubward::cli {

/// Lists the commands by group.
std::string overview_help(std::span<const Command> commands);

/// Returns the usage, an example, the options and the settings that matter to the command.
std::string command_help(const Command& command);

}  // namespace hubward::cli
