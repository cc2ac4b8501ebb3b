// What it takes to bring a saved part back, given how things stand now.
#pragma once

#include <string>
#include <vector>

#include "snapshot/contents.hpp"
#include "snapshot/repository.hpp"

namespace hubward::snapshot {

struct Plan {
  Repository repository;
  /// What was saved, with all that follows from it: a branch that moves takes its files along.
  Part wanted;
  /// The same paths and refs as they are. To restore that undoes the undo.
  Part present;
  std::vector<std::string> conflicts;
};

/// It only puts saved objects back, which nothing refers to yet. The copies for `present` go to
/// `copies`.
Result<Plan> plan_for(Part saved, ContentReader& contents, ContentWriter& copies,
                      const Environment& environment, const Deadline& deadline);

/// Whether the entry at `path` differs from `wanted`.
bool needs_change(const Entry& wanted, const Tree& present, const std::string& path);

/// The list as it should be, newest first.
std::vector<Stash> stashes_after(const Plan& plan);

}  // namespace hubward::snapshot
