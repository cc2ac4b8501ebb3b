// A command of the `hubward` program, declared apart from the library that parses its flags.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/app.hpp"

namespace hubward::cli {

inline constexpr std::string_view purpose =
    "Lets AI agents work on GitHub without being able to wreck or leak a repository.";

enum class Exit : std::uint8_t { done = 0, failed = 1, usage = 2, needs_approval = 3 };

inline Exit exit_for(ErrorKind fault) {
  return fault == ErrorKind::usage ? Exit::usage : Exit::failed;
}

enum class Arity : std::uint8_t {
  nothing,  ///< A switch, such as `--json`.
  value,
  operand,  ///< A word that has to be there.
  optional_operand,
  operands,
};

struct Option {
  /// `--name` for a flag, `NAME` for operands.
  std::string_view name;
  Arity takes = Arity::nothing;
  std::string_view help;
  /// A second spelling of a flag that takes a value, such as `-o`.
  std::string_view letter;
  /// The values that a shell offers for it; without this, it offers files.
  std::vector<std::string> (*offers)() = nullptr;

  [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

/// The `name` of each row of a table, for `Option::offers`.
std::vector<std::string> names_in(const auto& table) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

struct Command {
  std::string_view name;
  std::string_view summary;
  /// The help shows this command line.
  std::string_view example;
  /// The help shows the flags of these settings, which are keys or tables, separated by spaces.
  std::string_view settings;
  std::vector<Option> options;
  /// An error is printed for it, and decides the exit code.
  Result<Exit> (*run)(App&) = nullptr;
  /// It becomes another program. All that follows its name is its operands, whatever they look
  /// like, and signals are left as they were inherited.
  bool hands_over = false;
  /// It bounds its own time after an interruption.
  bool drains = false;
  /// list.inc gives this heading, under which the help lists the command.
  std::string_view group;
};

/// Every command, in the order of the help text.
std::vector<Command> all_commands();

}  // namespace hubward::cli
