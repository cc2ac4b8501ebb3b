// `commit` makes a planned commit. The branch and the index change together, or neither does.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tools/workspace/git/staged_commit.hpp"

namespace hubward::git {

/// A failure of either check stops the commit.
struct CommitCallbacks {
  /// This check runs before git does anything that could run a program in the given work tree.
  std::function<Result<>(const WorkTree&)> before_running;
  /// This check gets the finished commit and its bases, before the branch moves to the commit.
  std::function<Result<>(const Strings& bases, const std::string& commit)> before_ref_update;
  Notify progress;
};

struct CommitOutcome {
  /// `commit` is empty if git or a hook refused to make the commit.
  std::string commit;
  /// `failed_hook` is empty unless a hook refused.
  std::string failed_hook;
  /// `output` is the end of what git and the hooks printed.
  std::string output;
  /// This error occurred after the commit was made.
  std::optional<Error> later_error;
};

Result<CommitOutcome> commit(const WorkTree& tree, CommitPlan plan,
                             std::unique_ptr<ScratchFolder> folder,
                             const CommitCallbacks& callbacks);

}  // namespace hubward::git
