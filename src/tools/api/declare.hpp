// Declares a tool around a plain struct of arguments.
#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tools/api/binding.hpp"
#include "tools/api/context.hpp"
#include "tools/api/tool.hpp"

namespace hubward::gate {

/// The step that may read, and says what the call would do. It may settle things in the arguments,
/// such as a default branch.
template <typename Arguments>
struct Prepare {
  Prepare(Result<Intent> (*step)(Arguments&, const Context&)) : step(step) {}
  Prepare(Result<policy::Actions> (*step)(Arguments&, const Context&))
      : step([step](Arguments& arguments, const Context& context) -> Result<Intent> {
          policy::Actions actions = TRY(step(arguments, context));
          return Intent{std::move(actions)};
        }) {}

  std::function<Result<Intent>(Arguments&, const Context&)> step;
};

/// The step that is taken only if the gate admits those actions.
template <typename Arguments>
using Run = Result<Reply> (*)(const Arguments&, const Context&);

/// One of the things that a tool does, picked by its parameter `method`.
template <typename Arguments>
struct Method {
  std::string_view name;
  Prepare<Arguments> prepare;
  Run<Arguments> run;
  /// In place of the tool's.
  std::vector<Items> items;
  /// The optional parameters that it cannot do without.
  std::vector<std::string_view> needs;
  Inverse inverse;
};

namespace detail {

template <typename Arguments>
Tool::Way way_of(std::vector<Binding<Arguments>> bindings, Method<Arguments> method) {
  return {.method = method.name,
          .items = std::move(method.items),
          .needs = std::move(method.needs),
          .inverse = method.inverse,
          .prepare = [bindings = std::move(bindings), prepare = std::move(method.prepare),
                      run = method.run](const Json& values,
                                        const Context& context) -> Result<Prepared> {
            Arguments arguments = filled(bindings, values);
            Intent intent = TRY(prepare.step(arguments, context));
            return Prepared{std::move(intent), std::bind_front(run, std::move(arguments))};
          }};
}

}  // namespace detail

/// A tool that writes has to give its `inverse`.
template <typename Arguments>
Tool declare(About about, Bindings<Arguments> bindings,
             std::type_identity_t<Prepare<Arguments>> prepare, Run<Arguments> run,
             Inverse inverse = {}) {
  Tool tool{std::move(about), parameters_of(bindings)};
  tool.ways.push_back(
      detail::way_of(std::move(bindings), {{}, std::move(prepare), run, tool.items, {}, inverse}));
  return tool;
}

/// `choosing` describes the parameter `method`, whose choices are the methods' names.
template <typename Arguments>
Tool declare(About about, const Bindings<Arguments>& bindings, Parameter choosing,
             std::vector<Method<Arguments>> methods) {
  Tool tool{std::move(about), parameters_of(bindings)};
  choosing.name = "method";
  choosing.required = true;
  for (Method<Arguments>& method : methods) {
    choosing.limits.choices.push_back(method.name);
    tool.ways.push_back(detail::way_of(bindings, std::move(method)));
  }
  tool.parameters.insert(tool.parameters.begin(), std::move(choosing));
  return tool;
}

}  // namespace hubward::gate
