// Opens a repository so that git runs none of the programs that its settings name, follows no
// replacement or graft, and accesses no other repository.
#pragma once

#include "protocols/git/work_tree.hpp"

namespace hubward::push {

/// From `user`, git gets only the variables that locate its settings and identify the user.
git::WorkTree open_repository(git::GitFolder folder, const Environment& user,
                              const Deadline& deadline);

/// Returns input for `git rev-list --stdin`: commits reachable from `wanted` but not `unwanted`.
std::string revision_range(const git::Strings& wanted, const git::Strings& unwanted);

}  // namespace hubward::push
