#include "tools/api/tool.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hubward::gate {

Result<const Tool::Way*> Tool::way_for(const Json& checked_arguments) const {
  const Way& way =
      ways.size() == 1
          ? ways.front()
          : *std::ranges::find(ways, string_at(checked_arguments, "method"), &Way::method);
  for (const std::string_view needed : way.needs) {
    if (checked_arguments.contains(needed)) continue;
    return fail(Fault::usage, fmt::format("{} is required for the method {}", needed, way.method));
  }
  return &way;
}

Json Tool::definition() const {
  Json annotations = {{"title", title}, {"readOnlyHint", nature == Nature::reads}};
  if (nature != Nature::reads) annotations["destructiveHint"] = nature == Nature::changes;
  return {{"name", name},
          {"description", description},
          {"inputSchema", input_schema(parameters)},
          {"annotations", std::move(annotations)}};
}

}  // namespace hubward::gate
