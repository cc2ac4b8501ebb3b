// Some verdicts and prompts depend on what only GitHub knows, such as whether a branch is merged.
// The enforcer has an entry point look that up, and only for an action that a rule asks about.
#pragma once

#include <functional>
#include <optional>

#include "base/json.hpp"
#include "enforce/policy/policy.hpp"

namespace hubward::enforce {

/// An approval of a merge holds only while the pull request is open and at this head.
struct PinnedPull {
  std::string repository;
  std::int64_t number = 0;
  std::string head;
};

/// The defaults say that nothing is known, which changes no verdict.
struct Inspection {
  enum class Risk : std::uint8_t {
    as_classified,
    routine_if_created,  ///< It is routine if the same agent has created the branch.
    routine,
    none,  ///< The action was only possible, and does not happen.
  };

  Risk risk = Risk::as_classified;
  /// The branch is the one that is deleted, or that a pull request is merged into.
  std::string branch;
  std::optional<PinnedPull> pull;
  /// Only an administrator could merge it as it is.
  bool is_blocked = false;
  /// The warnings are in hubward's own words, while the details quote other people.
  std::vector<std::string> warnings;
  std::string details;
  std::string link;
};

/// With `wants_details` false, the function may leave out what is only for a prompt.
using Inspect = std::function<Inspection(const policy::Action& action, bool wants_details)>;

bool needs_inspection(const policy::RuleMatch& question);

// The hook has another process inspect, and the two exchange these forms.
Json stored_form(const PinnedPull& pull);
std::optional<PinnedPull> pinned_pull_from(const Json& stored);
Json question_form(const policy::Action& action);
policy::Action question_from(const Json& stored);
Json stored_form(const Inspection& inspection);
Inspection inspection_from(const Json& stored);

}  // namespace hubward::enforce
