// A tool's parameters. The same declaration gives the schema and the check, so they cannot differ.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::gate {

enum class Type : std::uint8_t { string, integer, boolean, strings };

enum class Form : std::uint8_t {
  line,    ///< No line break or other control character but tab.
  phrase,  ///< A line that is not blank, with the spaces around it removed.
  text,    ///< Anything but NUL.
};

/// Nothing is unbounded: where a declaration states no limit, these apply.
inline constexpr std::int64_t default_longest = 4096;
inline constexpr std::int64_t default_most_items = 100;
inline constexpr std::int64_t default_maximum = (std::int64_t{1} << 53) - 1;

struct Limits {
  /// Of an integer.
  std::optional<std::int64_t> minimum;
  std::optional<std::int64_t> maximum;
  /// Of a string, or of each in a list. Lengths are in characters.
  std::optional<std::int64_t> shortest;
  std::optional<std::int64_t> longest;
  Form form = Form::line;
  std::vector<std::string_view> choices;
  /// Of a list.
  std::optional<std::int64_t> most_items;
};

struct Parameter {
  std::string_view name;
  std::string_view description;
  Type type = Type::string;
  bool required = false;
  Limits limits;
  /// Null if it has none worth stating.
  Json default_value;
};

Json input_schema(std::span<const Parameter> parameters);

struct CheckedArguments {
  /// Only known names, each with a value of exactly its type and within its limits.
  Json values;
  /// One for each argument that the tool does not know.
  std::vector<std::string> notes;
};

/// Null counts as absent. As models often send them, "5" and 5.0 pass for 5, and "true" for true.
Result<CheckedArguments> check_arguments(std::span<const Parameter> parameters,
                                         const Json& arguments);

/// Advice for someone who typed a name that is none of `parameters`.
std::string suggest_parameter(std::string_view typed, std::span<const Parameter> parameters);

}  // namespace hubward::gate
