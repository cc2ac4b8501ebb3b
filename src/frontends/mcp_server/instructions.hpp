#pragma once

#include <string>

#include "frontends/mcp_server/selection.hpp"

namespace hubward::server {

/// What a model should know that no single tool's description tells. It names only tools on offer.
std::string instructions_for(const EnabledTools& offer);

}  // namespace hubward::server
