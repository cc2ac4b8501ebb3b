// The policy is a pure function from actions, rules and facts to a decision.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "enforce/policy/match.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

struct RuleMatch {
  const Rule* rule = nullptr;
  const Action* action = nullptr;
  /// The uncertainty says why the rule only might match, and is "" for a certain match.
  std::string_view uncertainty;
};

/// A result points into the actions and rules that it was made from.
struct PolicyResult {
  Decision decision = Decision::allow;
  /// The decisive match is empty if no rule decided.
  RuleMatch decisive;
  /// There is one question for each rule that asks and each action that it asks about.
  std::vector<RuleMatch> questions;
  /// If the decision is a nudge, this lists every rule that nudges.
  std::vector<RuleMatch> nudges;
  /// The bypass lifted or softened these rules. Each is listed once.
  std::vector<RuleMatch> bypassed;
  /// The decisive rule would deny, but for the bypass.
  bool is_softened = false;
};

/// For each action the rule with the highest priority wins, and on a tie the strictest. Among the
/// actions the strictest decision wins. A denial that only might apply becomes an ask.
PolicyResult decide(std::span<const Action> actions, std::span<const Rule> rules,
                    const Facts& facts, Bypass bypass);

/// Each list decides by itself on the action for which it is returned, and the strictest wins.
using RuleLists = std::vector<std::span<const Rule>>;
PolicyResult decide(std::span<const Action> actions,
                    const std::function<RuleLists(const Action&)>& lists_for, const Facts& facts,
                    Bypass bypass);

}  // namespace hubward::policy
