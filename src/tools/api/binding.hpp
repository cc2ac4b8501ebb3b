// A binding ties a parameter to a member of a plain struct. The member gives the parameter its type
// and default, so a handler gets checked values and never digs through JSON.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tools/api/parameter.hpp"

namespace hubward::api {

/// A binding pairs a parameter with the member of `Arguments` that receives its value.
template <typename Arguments>
struct Binding {
  using Assign = std::function<void(Arguments&, const Json&)>;

  Binding(Parameter parameter, Assign assign)
      : parameter(std::move(parameter)), assign(std::move(assign)) {}

  /// Tools share parameters by deriving their arguments from a common struct.
  template <typename Base>
    requires std::derived_from<Arguments, Base>
  Binding(Binding<Base> shared) : Binding(std::move(shared.parameter), std::move(shared.assign)) {}

  Parameter parameter;
  Assign assign;
};

template <typename Arguments>
using Bindings = std::type_identity_t<std::vector<Binding<Arguments>>>;

template <typename Arguments>
std::vector<Parameter> parameters_of(const std::vector<Binding<Arguments>>& bindings) {
  std::vector<Parameter> parameters;
  parameters.reserve(bindings.size());
  for (const Binding<Arguments>& binding : bindings) parameters.push_back(binding.parameter);
  return parameters;
}

/// `values` must come from `check_arguments`.
template <typename Arguments>
Arguments bind_values(const std::vector<Binding<Arguments>>& bindings, const Json& values) {
  Arguments args;
  for (const auto& [parameter, assign] : bindings) {
    if (values.contains(parameter.name)) assign(args, member(values, parameter.name));
  }
  return args;
}

namespace detail {

template <typename Member>
struct Unwrapped : std::type_identity<Member> {};
template <typename Value>
struct Unwrapped<std::optional<Value>> : std::type_identity<Value> {};

template <typename Value>
consteval Type type_of() {
  if constexpr (std::same_as<Value, std::string>) {
    return Type::string;
  } else if constexpr (std::same_as<Value, bool>) {
    return Type::boolean;
  } else if constexpr (std::integral<Value>) {
    return Type::integer;
  } else if constexpr (std::same_as<Value, double>) {
    return Type::number;
  } else if constexpr (std::same_as<Value, Json>) {
    return Type::scalar;
  } else {
    static_assert(std::same_as<Value, std::vector<std::string>>, "no parameter has this type");
    return Type::strings;
  }
}

}  // namespace detail

/// Use a `std::optional` member to tell an omitted value from an empty or false one.
template <typename Arguments, typename Member>
Binding<Arguments> optional(std::string_view name, Member Arguments::* member,
                            std::string_view description, const Limits& limits = {}) {
  using Value = detail::Unwrapped<Member>::type;
  Parameter parameter{
      .name = name, .description = description, .type = detail::type_of<Value>(), .limits = limits};
  if constexpr (std::unsigned_integral<Value> && !std::same_as<Value, bool>) {
    parameter.limits.minimum = parameter.limits.minimum.value_or(0);
  }
  if constexpr (std::same_as<Member, Value>) {
    if (const Value initial = Arguments{}.*member; initial != Value{}) {
      parameter.default_value = initial;
    }
  }
  return {std::move(parameter),
          [member](Arguments& args, const Json& value) { args.*member = value.get<Value>(); }};
}

template <typename Arguments>
Binding<Arguments> required(Binding<Arguments> binding) {
  binding.parameter.required = true;
  return binding;
}

template <typename Arguments, typename Member>
Binding<Arguments> required(std::string_view name, Member Arguments::* member,
                            std::string_view description, const Limits& limits = {}) {
  return required(optional(name, member, description, limits));
}

/// Binds a list of objects. The parameter is required if `limits.min_items` is above 0.
template <typename Arguments, typename Element>
Binding<Arguments> list_of(std::string_view name, std::vector<Element> Arguments::* member,
                           std::string_view description, Bindings<Element> members,
                           const Limits& limits = {}) {
  Parameter parameter{.name = name,
                      .description = description,
                      .type = Type::objects,
                      .required = limits.min_items > 0,
                      .limits = limits,
                      .members = parameters_of(members)};
  return {std::move(parameter),
          [member, members = std::move(members)](Arguments& args, const Json& list) {
            for (const Json& values : list) (args.*member).push_back(bind_values(members, values));
          }};
}

/// Binds an optional object whose members the tool does not list.
template <typename Arguments>
Binding<Arguments> any_object(std::string_view name, Json Arguments::* member,
                              std::string_view description, const Limits& limits) {
  Binding<Arguments> binding = optional(name, member, description, limits);
  binding.parameter.type = Type::object;
  return binding;
}

/// Binds one optional object.
template <typename Arguments, typename Object>
Binding<Arguments> object_of(std::string_view name, Object Arguments::* member,
                             std::string_view description, Bindings<Object> members,
                             const Limits& limits = {}) {
  Parameter parameter{.name = name,
                      .description = description,
                      .type = Type::object,
                      .limits = limits,
                      .members = parameters_of(members)};
  return {std::move(parameter),
          [member, members = std::move(members)](Arguments& args, const Json& values) {
            args.*member = bind_values(members, values);
          }};
}

}  // namespace hubward::api
