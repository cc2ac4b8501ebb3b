#pragma once

#include <vector>

#include "base/deadline.hpp"
#include "config/settings.hpp"
#include "gate/tool.hpp"

namespace hubward::tools {

std::vector<gate::Tool> all_tools();

/// The tools that the settings offer. An unknown toolset gets a warning.
std::vector<gate::Tool> offered_tools(const config::Settings& settings, const Notify& warn);

}  // namespace hubward::tools
