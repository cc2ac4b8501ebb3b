// Parses a program's options from a table, as its own parser would.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/word_list.hpp"
#include "protocols/shell/field.hpp"

namespace hubward::guard {

using shell::Field;
using shell::Fields;

enum class Dialect : std::uint8_t {
  git,      ///< Accepts unique prefixes, and `--no-` before any name.
  gnu,      ///< Accepts unique prefixes.
  leading,  ///< Is like `gnu`, but options end at the first operand.
  go,       ///< Accepts whole names only, `--flag=false` and `-x=value`.
};

struct Option {
  /// This is the long name, or the letter if the option has none.
  std::string name;
  char letter = 0;
  bool is_on = true;
  std::optional<Field> value;
  Span span;
};

struct Arguments {
  std::vector<Option> options;
  std::vector<Field> operands;
  /// This counts the operands before `--`, if there is one.
  std::optional<std::size_t> before_dashes;
  /// This is set if the program only prints its usage or an error.
  bool does_nothing = false;
  /// This points at an unknown word that probably holds options.
  std::optional<Span> dynamic_option;

  /// Returns the option's last occurrence, or null if it is absent or turned off.
  [[nodiscard]] const Option* find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  /// `names` is a space-separated list.
  [[nodiscard]] bool has_any(std::string_view names) const;
  [[nodiscard]] bool has_only(std::string_view names) const;
  /// Counts every occurrence, even one that turns the option off.
  [[nodiscard]] std::ptrdiff_t count(std::string_view name) const;
  [[nodiscard]] const Field* value(std::string_view name) const;
  [[nodiscard]] std::string value_or(std::string_view name, std::string_view otherwise) const;
  [[nodiscard]] std::vector<Field> values(std::string_view name) const;
  /// Returns "" if there is no such operand.
  [[nodiscard]] std::string_view operand(std::size_t index) const;
  [[nodiscard]] Fields operands_from(std::size_t index) const;
};

/// `table` has space-separated entries: `f,force`, `x`, `repo=` (takes a value), `signed=?` (takes
/// only an attached value) and `S=!` (ends the options). An unlisted option counts as a switch.
Arguments parse_arguments(Fields words, std::string_view table, Dialect dialect);

}  // namespace hubward::guard
