// `plan_commit` turns a request into the options and input of `git commit`. It changes nothing.
#pragma once

#include <string>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

/// An empty string or list counts as absent.
struct CommitRequest {
  std::string message;
  Strings paths;
  bool all = false;
  bool amend = false;
  std::string fixup;
  bool allow_empty = false;
  bool sign_off = false;
  std::string author;
  bool reset_author = false;
};

/// The state of HEAD decides where the next commit goes.
struct HeadState {
  /// `branch` is empty on a detached HEAD.
  std::string branch;
  /// `head` is empty before the first commit.
  std::string head;
  /// A commit would conclude this operation: "merge", "cherry-pick", "revert", or "" for none.
  std::string in_progress;
  /// A new commit builds on HEAD or the empty tree, followed by a merge's other parents.
  Strings bases;

  static Result<HeadState> of(const WorkTree& tree);
};

struct Selection {
  /// The paths are relative to the top of the work tree.
  Strings paths;
  bool all_tracked = false;
  /// If set, other staged changes are committed too.
  bool includes_staged = true;
};

struct CommitPlan {
  HeadState head_state;
  Selection selection;
  bool amends = false;
  bool may_be_empty = false;
  /// `git commit` gets `options` as arguments, and `message` on its standard input.
  Strings options;
  std::string message;
};

/// The request's paths are relative to `directory`.
Result<CommitPlan> plan_commit(const WorkTree& tree, const Path& directory,
                               const CommitRequest& request);

/// Returns the first paragraph of a commit's message, on one line.
Result<std::string> subject_of(const WorkTree& tree, const std::string& commit);

}  // namespace hubward::git
