#pragma once

#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// Classifies a POST to `/graphql`. Most mutations name their target by a node id, so their actions
/// have no repository.
policy::Actions classify_graphql(const Parameters& request);

}  // namespace hubward::classify
