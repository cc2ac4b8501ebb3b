#include "tools/catalog.hpp"

namespace hubward::tools {

#define TOOL(name)  \
  namespace name {  \
  api::Tool tool(); \
  }
#include "tools/list.inc"
#undef TOOL

std::vector<api::Tool> all_tools() {
  std::vector<api::Tool> tools;
#define TOOL(name) tools.push_back(name::tool());
#include "tools/list.inc"
#undef TOOL
  return tools;
}

}  // namespace hubward::tools
