#pragma once

#include <span>
#include <string>
#include <variant>

#include "cli/command.hpp"

namespace hubward::cli {

struct ParsedCommand {
  const Command* command = nullptr;
  ParsedArgs args;
};

/// The command line asked only for this text: the help or the version.
struct TextToShow {
  std::string text;
};

/// Parses the arguments after the program's name. A setting's flag may come before or after the
/// command.
Result<std::variant<ParsedCommand, TextToShow>> parse_command_line(
    std::span<const Command> commands, std::vector<std::string> arguments);

}  // namespace hubward::cli
