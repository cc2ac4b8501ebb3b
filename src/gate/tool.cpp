#include "gate/tool.hpp"

namespace hubward::gate {

Json Tool::definition() const {
  Json annotations = {{"title", title}, {"readOnlyHint", nature == Nature::reads}};
  if (nature != Nature::reads) annotations["destructiveHint"] = nature == Nature::changes;
  return {{"name", name},
          {"description", description},
          {"inputSchema", input_schema(parameters)},
          {"annotations", std::move(annotations)}};
}

}  // namespace hubward::gate
