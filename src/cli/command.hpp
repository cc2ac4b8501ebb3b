// Each command of the `hubward` program is declared independently of the parsing library.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/app.hpp"

namespace hubward::cli {

inline constexpr std::string_view tagline =
    "Lets AI agents work on GitHub without being able to wreck or leak a repository.";

enum class Exit : std::uint8_t { done = 0, failed = 1, usage = 2, needs_approval = 3 };

inline Exit exit_code_for(ErrorKind kind) {
  return kind == ErrorKind::usage ? Exit::usage : Exit::failed;
}

inline Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

enum class Arity : std::uint8_t {
  none,  ///< A switch, such as `--json`.
  value,
  operand,  ///< A word that has to be there.
  optional_operand,
  operands,
};

struct Option {
  /// The name is `--name` for a flag, and `NAME` for operands.
  std::string_view name;
  Arity arity = Arity::none;
  std::string_view help;
  /// A flag that takes a value may have a short name, such as `-o`.
  std::string_view short_name;
  /// A shell completes the option with these space-separated words, or else with file names.
  std::string_view choices;
  /// This function takes the place of `choices` that come from a table.
  std::string (*list_choices)() = nullptr;

  [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

inline Option flag_of(const config::Setting& setting) {
  return {.name = setting.flag,
          .arity = setting.is_switch() ? Arity::none : Arity::value,
          .help = setting.help,
          .choices = setting.choices};
}

/// Joins the `name` of each row of a table.
std::string names_in(const auto& table, std::string_view separator = " ") {
  std::string names;
  for (const auto& row : table) names.append(names.empty() ? "" : separator).append(row.name);
  return names;
}

/// This says where a command runs that a program of `hubward run` starts.
enum class WithinRun : std::uint8_t {
  not_in_sandbox,  ///< It needs hubward's state or settings, which a sandbox does not have.
  local,
  forwarded,  ///< The process outside runs it, since it needs the token.
};

struct Command {
  std::string_view name;
  std::string_view summary;
  /// The help shows this command line.
  std::string_view example;
  /// The help shows the flags of these settings, which are keys or tables, separated by spaces.
  std::string_view settings;
  std::vector<Option> options;
  /// The dispatcher prints a returned error, and derives the exit code from it.
  Result<Exit> (*run)(App&) = nullptr;
  /// The command runs another program, whose arguments follow its own options, whatever they look
  /// like. Signal handling stays as it was inherited.
  bool execs = false;
  WithinRun within_run = WithinRun::not_in_sandbox;
  /// The command limits its own shutdown time, so the first signal does not end the process.
  bool graceful_shutdown = false;
  /// list.inc gives this heading, under which the help lists the command.
  std::string_view group;
};

/// Returns every command, in the order of the help text.
std::vector<Command> all_commands();

}  // namespace hubward::cli
