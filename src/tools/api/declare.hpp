// `declare` builds a tool around a plain struct of arguments.
#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tools/api/binding.hpp"
#include "tools/api/context.hpp"
#include "tools/api/tool.hpp"

namespace hubward::api {

/// The prepare step may only read, and returns what the call would do. It may also resolve
/// arguments, such as a default branch.
template <typename Arguments>
struct Prepare {
  Prepare(Result<CallPlan> (*step)(Arguments&, const Context&)) : step(step) {}
  Prepare(Result<policy::Actions> (*step)(Arguments&, const Context&))
      : step([step](Arguments& args, const Context& context) -> Result<CallPlan> {
          policy::Actions actions = TRY(step(args, context));
          return CallPlan{std::move(actions)};
        }) {}

  std::function<Result<CallPlan>(Arguments&, const Context&)> step;
};

/// The run step is called only if the tool runner authorizes the prepared actions.
template <typename Arguments>
using Run = Result<Reply> (*)(const Arguments&, const Context&);

/// A method is one operation of a tool, selected by the parameter `method`.
template <typename Arguments>
struct Method {
  std::string_view name;
  Prepare<Arguments> prepare;
  Run<Arguments> run;
  /// These specs replace `ToolInfo::items`.
  std::vector<ItemSpec> items;
  /// The method requires these parameters, which are optional for the tool.
  std::vector<std::string_view> needs;
  UndoInfo undo_info;
};

namespace detail {

inline Tool without_handlers(ToolInfo info, std::vector<Parameter> parameters) {
  if (info.selects_fields)
    parameters.push_back(
        {.name = "fields", .description = "Return only these", .type = Type::strings});
  return {std::move(info), std::move(parameters)};
}

template <typename Arguments>
Tool::Handler handler_of(std::vector<Binding<Arguments>> bindings, Method<Arguments> method) {
  return {.method = method.name,
          .items = std::move(method.items),
          .needs = std::move(method.needs),
          .undo_info = method.undo_info,
          .prepare = [bindings = std::move(bindings), prepare = std::move(method.prepare),
                      run = method.run](const Json& values,
                                        const Context& context) -> Result<PreparedCall> {
            Arguments args = bind_values(bindings, values);
            CallPlan plan = TRY(prepare.step(args, context));
            return PreparedCall{std::move(plan), std::bind_front(run, std::move(args))};
          }};
}

}  // namespace detail

/// A tool that writes must pass `undo_info`.
template <typename Arguments>
Tool declare(ToolInfo info, Bindings<Arguments> bindings,
             std::type_identity_t<Prepare<Arguments>> prepare, Run<Arguments> run,
             UndoInfo undo_info = {}) {
  Tool tool = detail::without_handlers(std::move(info), parameters_of(bindings));
  tool.handlers.push_back(detail::handler_of(
      std::move(bindings), {{}, std::move(prepare), run, tool.items, {}, undo_info}));
  return tool;
}

/// `selector` describes the parameter `method`, whose choices are the methods' names.
template <typename Arguments>
Tool declare(ToolInfo info, const Bindings<Arguments>& bindings, Parameter selector,
             std::vector<Method<Arguments>> methods) {
  Tool tool = detail::without_handlers(std::move(info), parameters_of(bindings));
  selector.name = "method";
  selector.required = true;
  for (Method<Arguments>& method : methods) {
    selector.limits.choices.push_back(method.name);
    tool.handlers.push_back(detail::handler_of(bindings, std::move(method)));
  }
  tool.parameters.insert(tool.parameters.begin(), std::move(selector));
  return tool;
}

}  // namespace hubward::api
