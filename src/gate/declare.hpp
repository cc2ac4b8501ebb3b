// Declares a tool around a plain struct of arguments. A member's type gives the parameter's type,
// and its initial value the default, so a handler gets checked values and never digs through JSON.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gate/context.hpp"
#include "gate/tool.hpp"

namespace hubward::gate {

/// A parameter, and the member of `Arguments` that receives it.
template <typename Arguments>
struct Binding {
  Parameter parameter;
  std::function<void(Arguments&, const Json&)> assign;
};

namespace detail {

template <typename Member>
struct Given : std::type_identity<Member> {};
template <typename Value>
struct Given<std::optional<Value>> : std::type_identity<Value> {};

template <typename Value>
consteval Type type_of() {
  if constexpr (std::same_as<Value, std::string>) {
    return Type::string;
  } else if constexpr (std::same_as<Value, bool>) {
    return Type::boolean;
  } else if constexpr (std::integral<Value>) {
    return Type::integer;
  } else {
    static_assert(std::same_as<Value, std::vector<std::string>>, "no parameter has this type");
    return Type::strings;
  }
}

}  // namespace detail

template <typename Arguments, typename Member>
Binding<Arguments> optional(std::string_view name, Member Arguments::* member,
                            std::string_view description, const Limits& limits = {}) {
  using Value = typename detail::Given<Member>::type;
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
  return {std::move(parameter), [member](Arguments& arguments, const Json& value) {
            arguments.*member = value.get<Value>();
          }};
}

template <typename Arguments, typename Member>
Binding<Arguments> required(std::string_view name, Member Arguments::* member,
                            std::string_view description, const Limits& limits = {}) {
  Binding<Arguments> binding = optional(name, member, description, limits);
  binding.parameter.required = true;
  return binding;
}

/// `prepare` may read, and says what `run` would do; it may settle things in the arguments, such
/// as a default branch. `run` is called only if the gate admits those actions. It returns
/// `policy::Actions`, or a whole `Intent`.
template <typename Arguments, typename Said>
Tool declare(About about, std::type_identity_t<std::vector<Binding<Arguments>>> bindings,
             Result<Said> (*prepare)(Arguments&, const Context&),
             Result<Reply> (*run)(const Arguments&, const Context&)) {
  Tool tool{std::move(about)};
  for (const Binding<Arguments>& binding : bindings) tool.parameters.push_back(binding.parameter);
  tool.prepare = [bindings = std::move(bindings), prepare, run](
                     const Json& values, const Context& context) -> Result<Prepared> {
    Arguments arguments;
    for (const auto& [parameter, assign] : bindings) {
      if (const Json& value = member(values, parameter.name); !value.is_null()) {
        assign(arguments, value);
      }
    }
    Said said = TRY(prepare(arguments, context));
    return Prepared{Intent{std::move(said)}, std::bind_front(run, std::move(arguments))};
  };
  return tool;
}

}  // namespace hubward::gate
