#pragma once

#include <string>

#include "frontends/mcp_server/selection.hpp"

namespace hubward::server {

/// Returns the guidance that fits no single tool's description. It names only enabled tools.
std::string instructions_for(const EnabledTools& offer);

}  // namespace hubward::server
