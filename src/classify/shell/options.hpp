// Reads a program's options from a table, as its own parser would.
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
  git,      ///< Unique prefixes, and `--no-` before any name.
  gnu,      ///< Unique prefixes.
  leading,  ///< As `gnu`, but options end at the first operand.
  go,       ///< Whole names only; `--flag=false` and `-x=value`.
};

struct Option {
  /// The long name or, if it has none, the letter.
  std::string name;
  char letter = 0;
  bool is_on = true;
  std::optional<Field> value;
  Span span;
};

struct Arguments {
  std::vector<Option> options;
  std::vector<Field> operands;
  /// How many of them come before `--`, if that is there.
  std::optional<std::size_t> before_dashes;
  /// The program prints its usage or an error, and does nothing.
  bool does_nothing = false;
  /// An unknown word that looks as if it held options.
  std::optional<Span> dynamic_option;

  /// The last mention, if that leaves it on.
  [[nodiscard]] const Option* find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] const Field* value(std::string_view name) const;
  [[nodiscard]] std::vector<Field> values(std::string_view name) const;
  /// "" if there is none at that place.
  [[nodiscard]] std::string_view operand(std::size_t place) const;
};

/// `table` has entries between spaces: `f,force`, `x`, `repo=` (takes a value), `signed=?` (takes
/// one only if it is attached) and `S=!` (no option follows it). Any other is taken for a switch.
Arguments read_arguments(Fields words, std::string_view table, Dialect dialect);

}  // namespace hubward::guard
