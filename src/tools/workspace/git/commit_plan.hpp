// Turns a request for a commit into what `git commit` is to be told. It changes nothing.
#pragma once

#include <string>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

/// An empty string or list counts as absent.
struct CommitRequest {
  std::string message;
  Words paths;
  bool all = false;
  bool amend = false;
  std::string fixup;
  bool allow_empty = false;
  bool sign_off = false;
  std::string author;
  bool reset_author = false;
};

/// Where the next commit would go.
struct Position {
  /// Empty on a detached HEAD.
  std::string branch;
  /// Empty before the first commit.
  std::string head;
  /// "merge", "cherry-pick" or "revert" if a commit would conclude one, or else "".
  std::string concluding;
  /// What a new commit builds on: HEAD or the empty tree, and then the other sides of a merge.
  Words bases;

  static Result<Position> of(const WorkTree& tree);
};

struct Selection {
  /// From the top of the work tree.
  Words paths;
  bool all_tracked = false;
  /// Whether other staged work goes in too.
  bool takes_staged = true;
};

struct CommitPlan {
  Position position;
  Selection selection;
  bool amends = false;
  bool may_be_empty = false;
  /// The options of `git commit`, and its standard input.
  Words options;
  std::string message;
};

/// The request's paths start at `directory`.
Result<CommitPlan> plan_commit(const WorkTree& tree, const Path& directory,
                               const CommitRequest& request);

/// The first paragraph of a commit's message, on one line.
Result<std::string> subject_of(const WorkTree& tree, const std::string& commit);

}  // namespace hubward::git
