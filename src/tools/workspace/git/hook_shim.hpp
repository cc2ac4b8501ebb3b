// Runs `git commit` so that we have the last word, after every hook and before the branch moves.
//
// git gets a folder of hooks of ours, each of which runs the user's hook of its name. The hook
// reference-transaction first asks us, through two FIFOs, and git gives up unless we agree. By then
// the commit exists as an object, so we judge exactly what would land.
#pragma once

#include <functional>
#include <string>

#include "tools/workspace/git/commit_plan.hpp"

namespace hubward::git {

struct RefCallbacks {
  /// HEAD is about to move to this commit. Returns whether it may.
  std::function<bool(const std::string& commit)> proposed;
  /// It has moved. The user's post-commit hook has not run yet.
  std::function<void(const std::string& commit)> landed;
  Notify progress;
};

struct Relayed {
  bool succeeded = false;
  /// The end of what git and the hooks printed.
  std::string output;
  /// The user's hook that stopped the commit, or "".
  std::string failed_hook;
};

/// `folder` is a private one, for our hooks. The checkpoints are called on this thread.
Result<Relayed> relay_commit(const WorkTree& tree, const CommitPlan& plan, const Path& folder,
                             const RefCallbacks& checkpoints);

}  // namespace hubward::git
