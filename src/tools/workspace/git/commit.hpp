// Makes a planned commit. The branch and the index change together, or neither does.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tools/workspace/git/staged_commit.hpp"

namespace hubward::git {

/// A failure of either check stops the commit.
struct CommitCallbacks {
  /// Called before git does anything that could run a program in this view of the checkout.
  std::function<Result<>(const WorkTree&)> before_running;
  /// Called with the finished commit, and what it builds on, before the branch moves to it.
  std::function<Result<>(const Words& bases, const std::string& commit)> before_landing;
  Notify progress;
};

struct CommitOutcome {
  /// Empty if git or a hook would not make the commit.
  std::string commit;
  /// The hook that refused, or "".
  std::string failed_hook;
  /// The end of what git and the hooks printed.
  std::string output;
  /// What went wrong after the commit was made.
  std::optional<Error> afterwards;
};

Result<CommitOutcome> commit(const WorkTree& tree, CommitPlan plan,
                             std::unique_ptr<ScratchFolder> folder,
                             const CommitCallbacks& callbacks);

}  // namespace hubward::git
