// Looks into a push, and says as actions what is at stake.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "classify/push/push.hpp"
#include "enforce/policy/action.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

struct Checks {
  /// Null if secrets are not looked for.
  const Redactor* redactor = nullptr;
  bool finds_workflows = false;
  /// Changes to workflows in the history of these are not the pusher's.
  git::Words trusted_ids;
};

/// Gives `drop_commits`, `write_workflow`, `send_secret` and `send_likely_secret`, and what
/// `unchecked` gives if a check fails. Each has a summary; the caller adds the repository.
policy::Actions inspect(const git::WorkTree& repository, const Push& push, const Checks& checks);

/// The action for a push that could not be looked into.
policy::Action unchecked(const Error& error);

/// The tags that `--follow-tags` would add. A clone keeps no record of the remote's tags, so a tag
/// on a commit that the remote has counts only if the user made it and it did not come by cloning.
Result<std::vector<RefUpdate>> followed_tags(
    const git::WorkTree& repository, const Push& push,
    const std::function<bool(std::string_view ref)>& was_cloned);

/// The start of an object id, for people.
std::string_view abbreviated(std::string_view id);

}  // namespace hubward::push
