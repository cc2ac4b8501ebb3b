// Inspects the content of a push, and reports its risks as actions.
#pragma once

#include <functional>
#include <vector>

#include "base/redactor.hpp"
#include "classify/push/push.hpp"
#include "classify/push/secrets.hpp"
#include "enforce/policy/action.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

struct Checks {
  /// Secrets are not looked for if the redactor is null.
  const Redactor* redactor = nullptr;
  bool finds_workflows = false;
  /// Workflow changes in the history of these commits are not attributed to the pusher.
  git::Strings trusted_ids;
};

/// Returns `drop_commits`, `write_workflow`, `send_secret` and `send_likely_secret` actions, and
/// `unchecked_action` if a check fails. Each has a summary; the caller adds the repository.
policy::Actions inspect(const git::WorkTree& repository, const PlannedPush& push,
                        const Checks& checks);

/// Returns the action for a push that could not be inspected.
policy::Action unchecked_action(const Error& error);

/// Returns the tags that `--follow-tags` would add. A clone has no record of the remote's tags, so
/// a tag on a commit that the remote has counts only if the user made it and it was not cloned.
Result<std::vector<RefUpdate>> followed_tags(
    const git::WorkTree& repository, const PlannedPush& push,
    const std::function<bool(std::string_view ref)>& was_cloned);

/// Returns one action for the certain secrets and one for the likely ones, if there are any.
policy::Actions secret_actions(std::span<const SentSecret> secrets, std::string_view ref);

/// Returns a list such as "a, b and 3 more".
std::string first_few(const git::Strings& items);

/// Returns the start of an object id, for display.
std::string_view abbreviated(std::string_view id);

}  // namespace hubward::push
