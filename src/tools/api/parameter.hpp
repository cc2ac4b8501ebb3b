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
#include "tools/api/string_formats.hpp"

namespace hubward::api {

enum class Type : std::uint8_t {
  string,
  integer,
  number,  ///< It may have a fraction.
  boolean,
  scalar,  ///< A string, a number or a boolean, left as it is.
  object,
  strings,
  objects,
};

/// Nothing is unbounded: where a declaration states no limit, these apply.
inline constexpr std::int64_t default_most_items = 100;
inline constexpr std::int64_t default_maximum = (std::int64_t{1} << 53) - 1;

struct Limits {
  /// Of an integer.
  std::optional<std::int64_t> minimum;
  std::optional<std::int64_t> maximum;
  /// Of a string, or of each in a list. Lengths are in characters.
  std::optional<std::int64_t> shortest;
  std::optional<std::int64_t> longest;
  StringFormat form = StringFormat::line;
  std::vector<std::string_view> choices;
  /// Of a list.
  std::optional<std::int64_t> fewest_items;
  std::optional<std::int64_t> most_items;
  bool zero_is_absent = false;
  /// Null is a value. The handler gets "" for a string, and null for a scalar.
  bool may_be_null = false;
  /// The schema does not list the choices, since the interface that it follows does not.
  bool hides_choices = false;
  /// Of an object, or of each in a list: it has all members of one of these sets, and none of the
  /// others'.
  std::vector<std::vector<std::string_view>> one_of;
  /// A string may stand for an object that has only its first member.
  bool may_be_brief = false;
};

struct Parameter {
  std::string_view name;
  /// "" where the name says it all.
  std::string_view description;
  Type type = Type::string;
  bool required = false;
  Limits limits;
  /// Null if it has none worth stating.
  Json default_value;
  /// Of an object, or of each in a list.
  std::vector<Parameter> members;
};

Json input_schema(std::span<const Parameter> parameters);

struct CheckedArguments {
  /// Only known names, each with a value of exactly its type and within its limits.
  Json values;
  /// One for each argument that the tool does not know.
  std::vector<std::string> notes;
  /// One of those is nearly the name of a parameter that was left out.
  bool has_typo = false;
};

/// Null counts as absent, and so does "" where it is no value. As models often send them, "5"
/// and 5.0 pass for 5, and "true" for true.
Result<CheckedArguments> check_arguments(std::span<const Parameter> parameters,
                                         const Json& arguments);

/// Advice for someone who typed a name that is none of `parameters`.
std::string suggest_parameter(std::string_view typed, std::span<const Parameter> parameters);

}  // namespace hubward::api
