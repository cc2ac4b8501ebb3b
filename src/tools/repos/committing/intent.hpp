#pragma once

#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {

/// Describes a planned commit to the tool runner. `tree` is the tree that the plan was made from.
api::CallPlan intent_of(const CommitArgs& arguments, github::StoredTree tree);

}  // namespace hubward::tools::committing
