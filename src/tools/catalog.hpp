#pragma once

#include <vector>

#include "tools/api/tool.hpp"

namespace hubward::tools {

std::vector<api::Tool> all_tools();

}  // namespace hubward::tools
