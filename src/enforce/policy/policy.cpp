#include "enforce/policy/policy.hpp"

#include <algorithm>
#include <tuple>

namespace hubward::policy {
namespace {

enum class BypassEffect : std::uint8_t { none, softened, lifted };

/// Returns what the bypass does to the rules of its two packs for this action.
BypassEffect relief_for(const Action& action, const Facts& facts, Bypass bypass) {
  constexpr auto before = Set<Trigger>::of({Trigger::pre_shell_tool, Trigger::pre_shell_exec});
  if (bypass == Bypass::none || !facts.triggers.meets(before)) return BypassEffect::none;
  if (facts.environment.find(bypass_variable) == "1") return BypassEffect::lifted;
  const std::string* typed = typed_value(action, bypass_variable);
  if (typed == nullptr || *typed != "1") return BypassEffect::none;
  // The effect `run` does not tell whether the program stays local.
  const bool is_local =
      action.effect != Effect::run && extent_of(action.effect) == EffectScope::local;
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

void add_once(std::vector<RuleMatch>& hits, const RuleMatch& hit) {
  if (std::ranges::find(hits, hit.rule, &RuleMatch::rule) == hits.end()) hits.push_back(hit);
}

/// Returns why a refusal only might apply. A rule on `unknown` or `unreadable` applies for certain.
std::string_view doubt_about(const Rule& rule, const Action& action, MatchResult fits) {
  const bool is_named = (action.effect == Effect::unknown || action.effect == Effect::unreadable) &&
                        rule.match.effects.has(action.effect);
  if (!action.doubt.empty() && !is_named) return action.doubt;
  return fits == MatchResult::maybe ? "the command's text does not show whether the rule applies"
                                    : "";
}

/// Holds the best rule of each kind that matches one action.
struct BestMatches {
  const Rule* allowing = nullptr;
  const Rule* nudging = nullptr;
  RuleMatch refusing;
  RuleMatch suspecting;
  /// A softened rule is ranked separately, so that it cannot hide another pack's denial.
  RuleMatch softened;
  std::vector<RuleMatch> nudges;
  std::vector<RuleMatch> bypassed;

  [[nodiscard]] bool stands(const RuleMatch& hit) const {
    return hit.rule != nullptr && outranks(*hit.rule, allowing) && outranks(*hit.rule, nudging);
  }
};

void keep_better(const Rule*& best, const Rule& rule) {
  if (outranks(rule, best)) best = &rule;
}

void keep_better(RuleMatch& best, const RuleMatch& hit) {
  if (outranks(*hit.rule, best.rule)) best = hit;
}

void enter(BestMatches& contest, const Rule& rule, const Action& action, MatchResult fits,
           BypassEffect relief) {
  const RuleMatch hit{&rule, &action, doubt_about(rule, action, fits)};
  const bool is_in_script = !action.script.empty();
  const bool counts = refuses(rule.decision) ? hit.doubt.empty() || !is_in_script
                                             : action.doubt.empty() && !is_in_script;
  if (relief == BypassEffect::lifted) {
    if (counts) contest.bypassed.push_back(hit);
  } else if (!refuses(rule.decision)) {
    const bool nudges = rule.decision == Decision::nudge;
    if (fits == MatchResult::yes) keep_better(nudges ? contest.nudging : contest.allowing, rule);
    if (nudges && counts && fits >= MatchResult::as_typed) contest.nudges.push_back(hit);
  } else if (counts && !hit.doubt.empty()) {
    keep_better(contest.suspecting, hit);
  } else if (counts) {
    const bool is_softened = relief == BypassEffect::softened && rule.decision == Decision::deny;
    keep_better(is_softened ? contest.softened : contest.refusing, hit);
  }
}

/// Between equal decisions, a certain match wins, and then the higher priority.
void propose(PolicyResult& ruling, Decision decision, const RuleMatch& hit,
             bool is_softened = false) {
  const auto weight = [](Decision of, const RuleMatch& by) {
    return std::tuple(of, by.doubt.empty(), by.rule->priority);
  };
  if (decision == Decision::ask) ruling.questions.push_back(hit);
  if (ruling.decisive.rule != nullptr &&
      weight(decision, hit) <= weight(ruling.decision, ruling.decisive)) {
    return;
  }
  ruling.decision = decision;
  ruling.decisive = hit;
  ruling.is_softened = is_softened;
}

void settle(PolicyResult& ruling, const BestMatches& contest, const Action& action) {
  if (contest.stands(contest.refusing)) {
    propose(ruling, contest.refusing.rule->decision, contest.refusing);
  }
  if (contest.stands(contest.suspecting)) propose(ruling, Decision::ask, contest.suspecting);
  if (contest.stands(contest.softened)) {
    propose(ruling, Decision::ask, contest.softened, true);
    add_once(ruling.bypassed, contest.softened);
  }
  for (const RuleMatch& hit : contest.bypassed) {
    if (contest.stands(hit)) add_once(ruling.bypassed, hit);
  }
  for (const RuleMatch& hit : contest.nudges) {
    if (!outranks(*hit.rule, contest.allowing)) continue;
    propose(ruling, Decision::nudge, hit);
    add_once(ruling.nudges, hit);
  }
  if (contest.allowing != nullptr) propose(ruling, Decision::allow, {contest.allowing, &action});
}

}  // namespace

PolicyResult judge(std::span<const Action> actions, std::span<const Rule> rules, const Facts& facts,
                   Bypass bypass) {
  PolicyResult ruling;
  for (const Action& action : actions) {
    const BypassEffect relief = relief_for(action, facts, bypass);
    BestMatches contest;
    BestMatches floor;
    for (const Rule& rule : rules) {
      const MatchResult fits =
          rule.triggers.meets(facts.triggers) ? fit(rule.match, action, facts) : MatchResult::no;
      if (fits != MatchResult::no) {
        enter(rule.is_managed ? floor : contest, rule, action, fits,
              can_be_bypassed(rule) ? relief : BypassEffect::none);
      }
    }
    settle(ruling, contest, action);
    settle(ruling, floor, action);
  }
  if (ruling.decision != Decision::nudge) ruling.nudges.clear();
  return ruling;
}

}  // namespace hubward::policy
