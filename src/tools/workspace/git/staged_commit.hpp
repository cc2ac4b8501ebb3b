// A commit's content is assembled in copies of the index, so that the real index stays unchanged
// until the commit is certain.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "protocols/git/changes.hpp"
#include "protocols/git/scratch_folder.hpp"
#include "tools/workspace/git/commit_plan.hpp"

namespace hubward::git {

/// The objects of newly staged files go here. With `in_scratch`, the repository is only read.
enum class ObjectLocation : std::uint8_t { in_scratch, in_repository };

struct StagedCommit {
  std::shared_ptr<const ScratchFolder> folder;
  /// `view` is the checkout with an index that has exactly what is to be committed.
  WorkTree view;
  /// `tree` is the id of the tree that is to be committed.
  std::string tree;
  /// `changes` compares `tree` with HEAD.
  Changes changes;

  static Result<StagedCommit> assemble(const WorkTree& checkout, const CommitPlan& plan,
                                       ObjectLocation objects,
                                       std::unique_ptr<ScratchFolder> folder);

  /// Writes to `file` the index as it must be after `commit`, which hooks may have altered.
  Result<> write_index_after(const std::string& commit, const Path& file) const;

  /// Replaces the temporary index by a symlink to the real one, for hooks that run later.
  Result<> link_real_index() const;
};

}  // namespace hubward::git
