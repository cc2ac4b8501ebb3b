// The API also names things by ids. These functions ask GitHub what they stand for.
#pragma once

#include "classify/github/nodes.hpp"
#include "frontends/gateway/call.hpp"

namespace hubward::gateway {

inline constexpr std::size_t max_ids_per_request = 500;

Result<classify::Nodes> resolve_nodes(Call& call, std::vector<std::string> ids);

/// Returns the name of the repository in a route such as `/repositories/123`.
Result<std::string> resolve_repository(Call& call, const std::string& id);

}  // namespace hubward::gateway
