// Opens a repository so that git runs none of the programs that its settings name, follows no
// replacement or graft, and reaches no other repository.
#pragma once

#include "protocols/git/work_tree.hpp"

namespace hubward::push {

/// Of `user`, git gets only what tells it where the settings are and who the user is.
git::WorkTree open_repository(git::GitFolder folder, const Environment& user,
                              const Deadline& deadline);

/// Input for `git rev-list --stdin`: the commits that `wanted` lead to and `unwanted` do not.
std::string revision_range(const git::Words& wanted, const git::Words& unwanted);

}  // namespace hubward::push
