// The contents of `.git` in a clone of ours. hubward writes them itself before every update, so
// nothing planted or left there takes effect.
#pragma once

#include <string_view>

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// The only ref of a clone. HEAD is detached, so any branch or stash there is someone's.
inline constexpr std::string_view fetched_ref = "refs/hubward/fetched";

/// HEAD's content while there is no commit.
inline constexpr std::string_view unborn_head = "ref: refs/heads/none";

/// Whether it is a folder, and no symlink to one.
bool is_real_folder(const Path& path);

/// The text of a small file below `.git`, trimmed; "" if it cannot be read.
std::string read_git_file(const Clone& clone, std::string_view name);

/// Writes settings and attributes, and clears away what a killed git leaves.
Result<> restore_metadata(const Clone& clone);

/// Leaves HEAD at `commit`, and removes every other ref and log.
Result<> point_head_at(const Clone& clone, std::string_view commit);

/// Removes all of `.git` but hubward's own folder, and starts it afresh.
Result<> discard_repository(const Clone& clone);

}  // namespace hubward::clone
