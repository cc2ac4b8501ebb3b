// Which branches count as a remote's default, when it cannot be asked.
#pragma once

#include <set>
#include <string>

namespace hubward::push {

/// Names are short. "" stands for what is not known.
struct DefaultBranchEvidence {
  /// What GitHub's API has last said.
  std::string reported;
  /// Where the clone's `refs/remotes/NAME/HEAD` points, which anybody may have changed.
  std::set<std::string> remote_heads;
  /// The branches that the clone knows the remote to have.
  std::set<std::string> remote_branches;
};

/// The branches that may be the default, beside those that the evidence names.
std::set<std::string> presumed_default_branches(const DefaultBranchEvidence& evidence);

}  // namespace hubward::push
