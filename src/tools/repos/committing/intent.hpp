#pragma once

#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {

/// A planned commit as the gate judges it. `tree` is the one that the plan was made from.
gate::Intent intent_of(const Committing& arguments, StoredTree tree);

}  // namespace hubward::tools::committing
