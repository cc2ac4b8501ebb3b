#pragma once

#include "classify/push/received/received_push.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::push {

struct PushDestination {
  std::string repository;
  /// These are the short names of the branches that are, or may be, the default.
  std::set<std::string> default_branches;
  /// This tells whether the user wrote a commit.
  std::function<bool(const DroppedCommit&)> is_own;
};

/// The wire does not show a lease. So every rewrite is a `leased_push`, and one that drops somebody
/// else's commit is a `drop_commits` too.
policy::Actions actions_of(const PushReading& push, const PushDestination& destination);

}  // namespace hubward::push
