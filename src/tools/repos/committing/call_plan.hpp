#pragma once

#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {

/// Describes a planned commit to the tool runner. `tree` is the tree that the plan was made from.
api::CallPlan call_plan_of(const CommitArgs& args, github::RemoteTree tree);

}  // namespace hubward::tools::committing
