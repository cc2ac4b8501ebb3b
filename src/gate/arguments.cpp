#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "gate/parameter.hpp"

namespace hubward::gate {
namespace {

constexpr std::size_t most_unknown_reported = 5;

/// A value in its exact type, or what it must be instead.
using Checked = tl::expected<Json, std::string>;

Checked must(std::string requirement) { return tl::unexpected(std::move(requirement)); }
Checked accept(Json value) { return Checked{tl::in_place, std::move(value)}; }

bool fits_form(std::string_view text, Form form) {
  if (form == Form::text) return !contains(text, '\0');
  return std::ranges::none_of(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; });
}

Checked check_string(const Json& value, const Limits& limits) {
  if (!value.is_string()) return must(fmt::format("be a string, not {}", value.type_name()));
  std::string_view text = value.get_ref<const std::string&>();
  if (!limits.choices.empty()) {
    for (const std::string_view choice : limits.choices) {
      if (equal_ignoring_case(trim(text), choice)) return accept(choice);
    }
    return must(fmt::format("be one of {}", fmt::join(limits.choices, ", ")));
  }
  if (limits.form == Form::phrase) text = trim(text);
  if (!is_utf8(text)) return must("be valid UTF-8");
  const auto length = static_cast<std::int64_t>(count_characters(text));
  const std::int64_t shortest = limits.shortest.value_or(0);
  const std::int64_t longest = limits.longest.value_or(default_longest);
  if (length == 0 && (limits.form == Form::phrase || shortest > 0)) return must("not be empty");
  if (length < shortest) return must(fmt::format("have at least {} characters", shortest));
  if (length > longest) {
    return must(fmt::format("have at most {} characters, not {}", longest, length));
  }
  if (!fits_form(text, limits.form)) {
    return must(limits.form == Form::text ? "hold no NUL character"
                                          : "be one line, without control characters");
  }
  return accept(text);
}

std::optional<std::int64_t> whole_number(const Json& value) {
  if (value.is_string()) return parse_integer(trim(string_at(value, "")));
  if (!value.is_number_float()) return integer_at(value, "");
  const auto number = value.get<double>();
  if (number != std::trunc(number) || std::abs(number) > default_maximum) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

Checked check_integer(const Json& value, const Limits& limits) {
  const std::optional<std::int64_t> number = whole_number(value);
  const std::int64_t minimum = limits.minimum.value_or(-default_maximum);
  const std::int64_t maximum = limits.maximum.value_or(default_maximum);
  if (number && *number >= minimum && *number <= maximum) return accept(*number);
  if (limits.maximum) return must(fmt::format("be an integer from {} to {}", minimum, maximum));
  return must(limits.minimum ? fmt::format("be an integer, {} or more", minimum) : "be an integer");
}

Checked check_boolean(const Json& value) {
  if (value.is_boolean()) return accept(value);
  const std::optional<bool> truth = parse_boolean(string_at(value, ""));
  return truth ? accept(*truth) : must("be true or false");
}

Checked check_strings(const Json& value, const Limits& limits) {
  if (!value.is_array()) {
    return must(fmt::format("be an array of strings, not {}", value.type_name()));
  }
  if (const std::int64_t most = limits.most_items.value_or(default_most_items);
      std::ssize(value) > most) {
    return must(fmt::format("have at most {} items", most));
  }
  Json items = Json::array();
  for (const Json& item : value) {
    Checked checked = check_string(item, limits);
    if (!checked) return must(fmt::format("be an array, and each item must {}", checked.error()));
    items.push_back(*std::move(checked));
  }
  return accept(std::move(items));
}

Checked check_value(const Json& value, const Parameter& parameter) {
  switch (parameter.type) {
    case Type::string:
      return check_string(value, parameter.limits);
    case Type::integer:
      return check_integer(value, parameter.limits);
    case Type::boolean:
      return check_boolean(value);
    case Type::strings:
      break;
  }
  return check_strings(value, parameter.limits);
}

}  // namespace

std::string suggest_parameter(std::string_view typed, std::span<const Parameter> parameters) {
  if (parameters.empty()) return "It takes none.";
  std::vector<std::string_view> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  return suggest(typed, names, fmt::format("It takes {}.", fmt::join(names, ", ")));
}

Result<CheckedArguments> check_arguments(std::span<const Parameter> parameters,
                                         const Json& arguments) {
  CheckedArguments checked{.values = Json::object()};
  for (const auto& [name, value] : arguments.items()) {
    if (std::ranges::find(parameters, name, &Parameter::name) != parameters.end()) continue;
    if (checked.notes.size() == most_unknown_reported) break;
    checked.notes.push_back(fmt::format("This tool has no argument \"{}\", so it was ignored. {}",
                                        abridged(name, 60), suggest_parameter(name, parameters)));
  }
  const auto refuse = [&checked](std::string cause) {
    return fail(Fault::usage, std::move(cause), fmt::to_string(fmt::join(checked.notes, " ")));
  };
  for (const Parameter& parameter : parameters) {
    const Json& given = member(arguments, parameter.name);
    if (given.is_null()) {
      if (parameter.required) return refuse(fmt::format("{} is required", parameter.name));
      continue;
    }
    Checked value = check_value(given, parameter);
    if (!value) return refuse(fmt::format("{} must {}", parameter.name, value.error()));
    checked.values[parameter.name] = *std::move(value);
  }
  return checked;
}

}  // namespace hubward::gate
