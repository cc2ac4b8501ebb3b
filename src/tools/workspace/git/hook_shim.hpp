// Shim hooks let hubward veto a commit after every other hook has run and before the branch moves.
//
// git gets a folder of shims, each of which runs the user's hook of the same name. The shim for
// reference-transaction first asks hubward through two FIFOs, and git aborts unless hubward agrees.
// By then the commit object exists, so hubward checks exactly what would be committed.
#pragma once

#include <functional>
#include <string>

#include "tools/workspace/git/commit_plan.hpp"

namespace hubward::git {

struct RefCallbacks {
  /// This callback runs just before HEAD moves to the commit, and returns whether HEAD may move.
  std::function<bool(const std::string& commit)> on_prepared;
  /// This callback runs after HEAD has moved, and before the user's post-commit hook.
  std::function<void(const std::string& commit)> on_committed;
  Notify progress;
};

struct ShimResult {
  bool succeeded = false;
  /// `output` is the end of what git and the hooks printed.
  std::string output;
  /// `failed_hook` names the user's hook that stopped the commit, or is empty.
  std::string failed_hook;
};

/// `folder` is a private folder for the shims. The callbacks run on the calling thread.
Result<ShimResult> commit_with_shims(const WorkTree& tree, const CommitPlan& plan,
                                     const Path& folder, const RefCallbacks& callbacks);

}  // namespace hubward::git
