#pragma once

#include <string>

#include "frontends/mcp_server/selection.hpp"

namespace hubward::mcp_server {

/// Returns the guidance that fits no single tool's description. It names only enabled tools.
std::string instructions_for(const EnabledTools& enabled);

}  // namespace hubward::mcp_server
