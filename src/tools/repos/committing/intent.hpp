#pragma once

#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {

/// A planned commit as the tool runner judges it. `tree` is the one that the plan was made from.
api::CallPlan intent_of(const CommitArgs& arguments, github::StoredTree tree);

}  // namespace hubward::tools::committing
