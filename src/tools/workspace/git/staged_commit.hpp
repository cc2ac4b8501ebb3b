// A commit's content, put together in copies of the index, so that the real one stays as it is
// until the commit is certain.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "protocols/git/changes.hpp"
#include "protocols/git/scratch_folder.hpp"
#include "tools/workspace/git/commit_plan.hpp"

namespace hubward::git {

/// Where the objects of newly staged files go. With `apart`, the repository is only read.
enum class Objects : std::uint8_t { apart, in_repository };

struct StagedCommit {
  std::shared_ptr<const ScratchFolder> folder;
  /// The checkout, with an index that holds exactly what is to be committed.
  WorkTree view;
  /// The id of that content.
  std::string tree;
  /// How it differs from HEAD.
  Changes changes;

  static Result<StagedCommit> assemble(const WorkTree& checkout, const CommitPlan& plan,
                                       Objects objects, std::unique_ptr<ScratchFolder> folder);

  /// Writes to `file` the index as it has to be after `commit`, in which hooks may have had a hand.
  Result<> write_index_after(const std::string& commit, const Path& file) const;

  /// From now on, whoever uses the draft's index gets the real one.
  Result<> hand_over() const;
};

}  // namespace hubward::git
