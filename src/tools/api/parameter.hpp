// One declaration of a parameter gives both its schema and its check, so the two cannot differ.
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
  number,  ///< A number may have a fraction.
  boolean,
  scalar,  ///< A scalar is a string, a number or a boolean, and is not converted.
  object,
  strings,
  objects,
};

/// These limits apply where a declaration states none, so nothing is unbounded.
inline constexpr std::int64_t default_max_items = 100;
inline constexpr std::int64_t default_maximum = (std::int64_t{1} << 53) - 1;

struct Limits {
  /// These limits apply to an integer.
  std::optional<std::int64_t> minimum;
  std::optional<std::int64_t> maximum;
  /// These limits apply to a string, or to each string in a list. Lengths are in characters.
  std::optional<std::int64_t> min_length;
  std::optional<std::int64_t> max_length;
  StringFormat format = StringFormat::line;
  std::vector<std::string_view> choices;
  /// These limits apply to a list.
  std::optional<std::int64_t> min_items;
  std::optional<std::int64_t> max_items;
  bool zero_is_absent = false;
  /// If set, false counts as absent in a call that fills in every argument, unless it is the only
  /// change.
  bool false_may_be_filler = false;
  /// If set, null is a value: the handler gets "" for a string, and null for a scalar. The schema
  /// does not offer it, since some clients refuse a tool whose parameter has several types.
  bool nullable = false;
  /// If set, a scalar or an object without `members` may be any JSON.
  bool may_nest = false;
  /// If set, the schema omits the choices, to match the interface that the tool follows.
  bool hides_choices = false;
  /// An object, or each object in a list, must have all members of one of these sets and no member
  /// of the others.
  std::vector<std::vector<std::string_view>> one_of;
  /// If set, a string may stand for an object that has only its first member.
  bool accepts_shorthand = false;
};

struct Parameter {
  std::string_view name;
  /// The description is empty if the name is enough.
  std::string_view description;
  Type type = Type::string;
  bool required = false;
  Limits limits;
  /// The default is null if there is none worth stating.
  Json default_value;
  /// `members` describes an object, or each object in a list.
  std::vector<Parameter> members;
  /// The parameter is offered only with this feature flag.
  std::string_view feature;
};

Json input_schema(std::span<const Parameter> parameters);

struct CheckedArguments {
  /// `values` has only known names, each with a value of the exact type and within its limits.
  Json values;
  /// There is one note for each unknown argument.
  std::vector<std::string> notes;
  /// `has_typo` is set if an unknown argument resembles an omitted parameter.
  bool has_typo = false;
};

/// Some clients fill in every argument, so null and "" count as absent. Because models often send
/// them, "5" and 5.0 are accepted for 5, "true" for true, and JSON text for a list or an object.
Result<CheckedArguments> check_arguments(std::span<const Parameter> parameters, const Json& args);

/// Returns advice for a caller who used a name that is not in `parameters`.
std::string suggest_parameter(std::string_view name, std::span<const Parameter> parameters);

}  // namespace hubward::api
