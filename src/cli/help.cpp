#include "cli/help.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::cli {
namespace {

constexpr std::size_t line_width = 100;

/// Puts `text` beside `label`, from column `indent` on.
std::string row(std::string_view label, std::string_view text, std::size_t indent) {
  std::string done = "\n";
  std::string line = fmt::format("  {} ", label);
  for (const std::string_view word : split(text, ' ')) {
    const bool is_label_too_long =
        done.size() == 1 && line.size() == label.size() + 3 && line.size() >= indent;
    if (is_label_too_long || line.size() + word.size() >= line_width) {
      done.append(trim_end(std::exchange(line, ""))) += '\n';
    }
    line = fmt::format("{:<{}} {}", line, indent - 1, word);
  }
  return done + line;
}

std::string label_of(const Option& option) {
  return fmt::format("{}{}{}{}", option.short_name, option.short_name.empty() ? "" : ", ",
                     option.name, option.arity == Arity::value ? " VALUE" : "");
}

std::string section(std::string_view heading, const std::string& rows) {
  return rows.empty() ? "" : fmt::format("\n\n{}:{}", heading, rows);
}

}  // namespace

std::string overview_help(std::span<const Command> commands) {
  constexpr std::size_t indent = 18;
  std::string text = fmt::format("{}\n\nUsage: hubward COMMAND [ARGUMENT...]", tagline);
  std::string_view group;
  for (const Command& command : commands) {
    if (std::exchange(group, command.group) != command.group) text += fmt::format("\n\n{}:", group);
    text += row(command.name, command.summary, indent);
  }
  return text +
         "\n\nStart with `hubward setup`. `hubward help COMMAND` explains a command, `hubward "
         "reference settings`\nlists every setting, and `hubward --version` prints the version.";
}

std::string command_help(const Command& command) {
  constexpr std::size_t indent = 28;
  std::string operands;
  std::string options;
  for (const Option& option : command.options) {
    options += row(label_of(option), option.help, indent);
    if (option.arity == Arity::operand) operands += fmt::format(" {}", option.name);
    if (option.arity == Arity::optional_operand) operands += fmt::format(" [{}]", option.name);
    if (option.arity == Arity::operands) operands += fmt::format(" [{}...]", option.name);
  }
  std::string settings;
  for (const config::Setting& setting : config::all_settings()) {
    const bool is_relevant =
        is_among(setting.key, command.settings) || is_among(setting.table(), command.settings);
    if (!is_relevant || setting.flag.empty() || setting.is_unsupported) continue;
    settings += row(label_of(flag_of(setting)),
                    fmt::format("{} [{}]", setting.help, setting.variable), indent);
  }
  return fmt::format("{}.\n\nUsage: hubward {}{}\n\nExample:\n  {}{}{}", command.summary,
                     command.name, operands, command.example, section("Options", options),
                     section("Settings", settings));
}

}  // namespace hubward::cli
