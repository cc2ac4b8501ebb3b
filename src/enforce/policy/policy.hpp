// The policy: a pure function from actions, rules and facts to a decision.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "enforce/policy/match.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

/// A rule and the action that it fits.
struct RuleMatch {
  const Rule* rule = nullptr;
  const Action* action = nullptr;
  /// Why it only may fit, or "".
  std::string_view doubt;
};

/// It points into the actions and rules that it was made from.
struct PolicyResult {
  Decision decision = Decision::allow;
  /// Empty if no rule decided.
  RuleMatch decisive;
  /// Each rule that asks, with each action that it asks about.
  std::vector<RuleMatch> questions;
  /// If the decision is a nudge: every rule that has one.
  std::vector<RuleMatch> nudges;
  /// The rules that the bypass lifted or softened, each once.
  std::vector<RuleMatch> bypassed;
  /// The decisive rule would deny, but for the bypass.
  bool is_softened = false;
};

/// For each action the rule of the highest priority wins, and on a tie the sternest. Among the
/// actions the sternest outcome wins. A refusal that only may apply becomes a question.
PolicyResult judge(std::span<const Action> actions, std::span<const Rule> rules, const Facts& facts,
                   Bypass bypass);

}  // namespace hubward::policy
