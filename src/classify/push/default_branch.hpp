// Guesses a remote's default branch when the remote cannot be asked.
#pragma once

#include <set>
#include <string>

namespace hubward::push {

/// Branch names are short, and "" stands for unknown.
struct DefaultBranchEvidence {
  /// GitHub's API last reported this branch.
  std::string reported;
  /// The clone's `refs/remotes/NAME/HEAD` points to these, but anybody may have changed it.
  std::set<std::string> remote_heads;
  /// The clone knows that the remote has these branches.
  std::set<std::string> remote_branches;
};

/// Returns the branches that may be the default, beside those that the evidence names.
std::set<std::string> presumed_default_branches(const DefaultBranchEvidence& evidence);

}  // namespace hubward::push
