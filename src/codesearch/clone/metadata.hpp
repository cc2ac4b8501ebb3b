// Manages `.git` in a clone of ours. hubward rewrites its contents before every update, so nothing
// planted or left there takes effect.
#pragma once

#include <string_view>

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// This is a clone's only ref. HEAD is detached, so any branch or stash is someone else's work.
inline constexpr std::string_view fetched_ref = "refs/hubward/fetched";

/// HEAD has this content until there is a commit.
inline constexpr std::string_view unborn_head = "ref: refs/heads/none";

/// Returns false for a symlink to a folder.
bool is_real_folder(const Path& path);

/// Returns the trimmed text of a small file below `.git`, or "" if it cannot be read.
std::string read_git_file(const Clone& clone, std::string_view name);

/// Writes the config and attributes, and removes what a killed git left behind.
Result<> restore_metadata(const Clone& clone);

/// Also removes every other ref and reflog.
Result<> point_head_at(const Clone& clone, std::string_view commit);

/// Removes everything in `.git` except hubward's own folder, and reinitializes the repository.
Result<> discard_repository(const Clone& clone);

}  // namespace hubward::clone
