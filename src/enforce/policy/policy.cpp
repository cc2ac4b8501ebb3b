#include "enforce/policy/policy.hpp"

#include <algorithm>
#include <tuple>

namespace hubward::policy {
namespace {

enum class BypassEffect : std::uint8_t { none, softened, lifted };

/// Returns what the bypass does to the rules of its two packs for this action.
BypassEffect bypass_effect_on(const Action& action, const Facts& facts, Bypass bypass) {
  if (bypass == Bypass::none || !facts.triggers.intersects(before_acting))
    return BypassEffect::none;
  if (facts.environment.find(bypass_variable) == "1") return BypassEffect::lifted;
  const std::string* exported = exported_value(action, bypass_variable);
  if (exported == nullptr || *exported != "1") return BypassEffect::none;
  // The effect `run` does not tell whether the program stays local.
  const bool is_local =
      action.effect != Effect::run && scope_of(action.effect) == EffectScope::local;
  return bypass == Bypass::full || is_local ? BypassEffect::lifted : BypassEffect::softened;
}

bool can_be_bypassed(const Rule& rule) {
  return rule.decision != Decision::allow && !rule.is_managed &&
         (rule.pack == "agent-git" || rule.pack == "agent-gh");
}

bool outranks(const Rule& rule, const Rule* other) {
  return other == nullptr ||
         std::tie(rule.priority, rule.decision) > std::tie(other->priority, other->decision);
}

void add_once(std::vector<RuleMatch>& matches, const RuleMatch& match) {
  const auto is_same = [&](const RuleMatch& other) {
    return other.rule->id == match.rule->id && other.rule->is_managed == match.rule->is_managed;
  };
  if (std::ranges::none_of(matches, is_same)) matches.push_back(match);
}

/// Returns why a refusal only might apply. A rule on `unknown` or `unreadable` applies for certain.
std::string_view uncertainty_of(const Rule& rule, const Action& action, MatchResult certainty) {
  const bool is_named = (action.effect == Effect::unknown || action.effect == Effect::unreadable) &&
                        rule.match.effects.has(action.effect);
  if (!action.uncertainty.empty() && !is_named) return action.uncertainty;
  return certainty == MatchResult::maybe
             ? "the command's text does not show whether the rule applies"
             : "";
}

/// Holds the best rule of each kind that matches one action.
struct BestMatches {
  const Rule* allowing = nullptr;
  const Rule* nudging = nullptr;
  RuleMatch refusing;
  RuleMatch uncertain;
  /// A softened rule is ranked separately, so that it cannot hide another pack's denial.
  RuleMatch softened;
  std::vector<RuleMatch> nudges;
  std::vector<RuleMatch> bypassed;

  [[nodiscard]] bool prevails(const RuleMatch& match) const {
    return match.rule != nullptr && outranks(*match.rule, allowing) &&
           outranks(*match.rule, nudging);
  }
};

void keep_better(const Rule*& best, const Rule& rule) {
  if (outranks(rule, best)) best = &rule;
}

void keep_better(RuleMatch& best, const RuleMatch& match) {
  if (outranks(*match.rule, best.rule)) best = match;
}

void add_match(BestMatches& best, const Rule& rule, const Action& action, MatchResult certainty,
               BypassEffect bypass_effect) {
  const RuleMatch match{&rule, &action, uncertainty_of(rule, action, certainty)};
  const bool is_in_script = !action.script.empty();
  const bool counts = refuses(rule.decision) ? match.uncertainty.empty() || !is_in_script
                                             : action.uncertainty.empty() && !is_in_script;
  if (bypass_effect == BypassEffect::lifted) {
    if (counts) best.bypassed.push_back(match);
  } else if (!refuses(rule.decision)) {
    const bool nudges = rule.decision == Decision::nudge;
    if (certainty == MatchResult::yes) keep_better(nudges ? best.nudging : best.allowing, rule);
    if (nudges && counts && certainty >= MatchResult::unverified) best.nudges.push_back(match);
  } else if (counts && !match.uncertainty.empty()) {
    keep_better(best.uncertain, match);
  } else if (counts) {
    const bool is_softened =
        bypass_effect == BypassEffect::softened && rule.decision == Decision::deny;
    keep_better(is_softened ? best.softened : best.refusing, match);
  }
}

/// Between equal decisions, a certain match wins, and then the higher priority.
void consider(PolicyResult& result, Decision decision, const RuleMatch& match,
              bool is_softened = false) {
  const auto weight = [](Decision of, const RuleMatch& by) {
    return std::tuple(of, by.uncertainty.empty(), by.rule->priority);
  };
  if (decision == Decision::ask) result.questions.push_back(match);
  if (result.decisive.rule != nullptr &&
      weight(decision, match) <= weight(result.decision, result.decisive)) {
    return;
  }
  result.decision = decision;
  result.decisive = match;
  result.is_softened = is_softened;
}

void apply_matches(PolicyResult& result, const BestMatches& best, const Action& action) {
  if (best.prevails(best.refusing)) {
    consider(result, best.refusing.rule->decision, best.refusing);
  }
  if (best.prevails(best.uncertain)) consider(result, Decision::ask, best.uncertain);
  if (best.prevails(best.softened)) {
    consider(result, Decision::ask, best.softened, true);
    add_once(result.bypassed, best.softened);
  }
  for (const RuleMatch& match : best.bypassed) {
    if (best.prevails(match)) add_once(result.bypassed, match);
  }
  for (const RuleMatch& match : best.nudges) {
    if (!outranks(*match.rule, best.allowing)) continue;
    consider(result, Decision::nudge, match);
    add_once(result.nudges, match);
  }
  if (best.allowing != nullptr) consider(result, Decision::allow, {best.allowing, &action});
}

void apply_rules(PolicyResult& result, const Action& action, std::span<const Rule> rules,
                 const Facts& facts, Bypass bypass) {
  const BypassEffect bypass_effect = bypass_effect_on(action, facts, bypass);
  BestMatches best;
  BestMatches managed;
  for (const Rule& rule : rules) {
    const MatchResult certainty = rule.triggers.intersects(facts.triggers)
                                      ? match_rule(rule.match, action, facts)
                                      : MatchResult::no;
    if (certainty != MatchResult::no) {
      add_match(rule.is_managed ? managed : best, rule, action, certainty,
                can_be_bypassed(rule) ? bypass_effect : BypassEffect::none);
    }
  }
  apply_matches(result, best, action);
  apply_matches(result, managed, action);
}

}  // namespace

PolicyResult decide(std::span<const Action> actions, std::span<const Rule> rules,
                    const Facts& facts, Bypass bypass) {
  return decide(actions, [&](const Action& /*action*/) { return RuleLists{rules}; }, facts, bypass);
}

PolicyResult decide(std::span<const Action> actions,
                    const std::function<RuleLists(const Action&)>& lists_for, const Facts& facts,
                    Bypass bypass) {
  PolicyResult result;
  for (const Action& action : actions) {
    for (const std::span<const Rule> rules : lists_for(action))
      apply_rules(result, action, rules, facts, bypass);
  }
  if (result.decision != Decision::nudge) result.nudges.clear();
  return result;
}

}  // namespace hubward::policy
