#include "tools/catalog.hpp"

namespace hubward::tools {

#define TOOL(name)   \
  namespace name {   \
  gate::Tool tool(); \
  }
#include "tools/list.inc"
#undef TOOL

std::vector<gate::Tool> all_tools() {
  std::vector<gate::Tool> tools;
#define TOOL(name) tools.push_back(name::tool());
#include "tools/list.inc"
#undef TOOL
  return tools;
}

}  // namespace hubward::tools
