#include "enforce/policy/policy.hpp"

#include <algorithm>
#include <tuple>

namespace hubward::policy {
namespace {

enum class Relief : std::uint8_t { none, softened, lifted };

/// What the bypass does to the rules of its two packs, for this action.
Relief relief_for(const Action& action, const Facts& facts, Bypass bypass) {
  constexpr auto before = Set<Trigger>::of({Trigger::pre_shell_tool, Trigger::pre_shell_exec});
  if (bypass == Bypass::none || !facts.triggers.meets(before)) return Relief::none;
  if (facts.environment.find(bypass_variable) == "1") return Relief::lifted;
  const std::string* typed = typed_value(action, bypass_variable);
  if (typed == nullptr || *typed != "1") return Relief::none;
  // That a program runs says nothing of how far it reaches.
  const bool is_local = action.effect != Effect::run && extent_of(action.effect) == Extent::local;
  return bypass == Bypass::full || is_local ? Relief::lifted : Relief::softened;
}

bool can_be_bypassed(const Rule& rule) {
  return rule.decision != Decision::allow && !rule.is_floor &&
         (rule.pack == "agent-git" || rule.pack == "agent-gh");
}

bool outranks(const Rule& rule, const Rule* other) {
  return other == nullptr ||
         std::tie(rule.priority, rule.decision) > std::tie(other->priority, other->decision);
}

void add_once(std::vector<Hit>& hits, const Hit& hit) {
  if (std::ranges::find(hits, hit.rule, &Hit::rule) == hits.end()) hits.push_back(hit);
}

/// Why a refusal only may apply. A rule that names the unknown is about the doubt itself.
std::string_view doubt_about(const Rule& rule, const Action& action, Fit fits) {
  const bool is_named = (action.effect == Effect::unknown || action.effect == Effect::unreadable) &&
                        rule.match.effects.has(action.effect);
  if (!action.doubt.empty() && !is_named) return action.doubt;
  return fits == Fit::maybe ? "it is not clear from the words whether the rule applies" : "";
}

/// The best rule of each kind that fits one action.
struct Contest {
  const Rule* allowing = nullptr;
  const Rule* nudging = nullptr;
  Hit refusing;
  Hit suspecting;
  /// What the bypass has softened competes apart, so that it cannot hide another pack's denial.
  Hit softened;
  std::vector<Hit> nudges;
  std::vector<Hit> bypassed;

  [[nodiscard]] bool stands(const Hit& hit) const {
    return hit.rule != nullptr && outranks(*hit.rule, allowing) && outranks(*hit.rule, nudging);
  }
};

void keep_better(const Rule*& best, const Rule& rule) {
  if (outranks(rule, best)) best = &rule;
}

void keep_better(Hit& best, const Hit& hit) {
  if (outranks(*hit.rule, best.rule)) best = hit;
}

void enter(Contest& contest, const Rule& rule, const Action& action, Fit fits, Relief relief) {
  const Hit hit{&rule, &action, doubt_about(rule, action, fits)};
  const bool is_in_script = !action.script.empty();
  const bool counts = refuses(rule.decision) ? hit.doubt.empty() || !is_in_script
                                             : action.doubt.empty() && !is_in_script;
  if (relief == Relief::lifted) {
    if (counts) contest.bypassed.push_back(hit);
  } else if (!refuses(rule.decision)) {
    const bool nudges = rule.decision == Decision::nudge;
    if (fits == Fit::yes) keep_better(nudges ? contest.nudging : contest.allowing, rule);
    if (nudges && counts && fits >= Fit::as_typed) contest.nudges.push_back(hit);
  } else if (counts && !hit.doubt.empty()) {
    keep_better(contest.suspecting, hit);
  } else if (counts) {
    const bool is_softened = relief == Relief::softened && rule.decision == Decision::deny;
    keep_better(is_softened ? contest.softened : contest.refusing, hit);
  }
}

/// Of two equal decisions, the certain one explains more, and then the higher rule.
void propose(Ruling& ruling, Decision decision, const Hit& hit, bool is_softened = false) {
  const auto weight = [](Decision of, const Hit& by) {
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

void settle(Ruling& ruling, const Contest& contest, const Action& action) {
  if (contest.stands(contest.refusing)) {
    propose(ruling, contest.refusing.rule->decision, contest.refusing);
  }
  if (contest.stands(contest.suspecting)) propose(ruling, Decision::ask, contest.suspecting);
  if (contest.stands(contest.softened)) {
    propose(ruling, Decision::ask, contest.softened, true);
    add_once(ruling.bypassed, contest.softened);
  }
  for (const Hit& hit : contest.bypassed) {
    if (contest.stands(hit)) add_once(ruling.bypassed, hit);
  }
  for (const Hit& hit : contest.nudges) {
    if (!outranks(*hit.rule, contest.allowing)) continue;
    propose(ruling, Decision::nudge, hit);
    add_once(ruling.nudges, hit);
  }
  if (contest.allowing != nullptr) propose(ruling, Decision::allow, {contest.allowing, &action});
}

}  // namespace

Ruling judge(std::span<const Action> actions, std::span<const Rule> rules, const Facts& facts,
             Bypass bypass) {
  Ruling ruling;
  for (const Action& action : actions) {
    const Relief relief = relief_for(action, facts, bypass);
    Contest contest;
    Contest floor;
    for (const Rule& rule : rules) {
      const Fit fits =
          rule.triggers.meets(facts.triggers) ? fit(rule.match, action, facts) : Fit::no;
      if (fits != Fit::no) {
        enter(rule.is_floor ? floor : contest, rule, action, fits,
              can_be_bypassed(rule) ? relief : Relief::none);
      }
    }
    settle(ruling, contest, action);
    settle(ruling, floor, action);
  }
  if (ruling.decision != Decision::nudge) ruling.nudges.clear();
  return ruling;
}

}  // namespace hubward::policy
