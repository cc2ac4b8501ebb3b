// Tells the user what an agent would get for a command, beyond what the rules say of its text.
#include <algorithm>

#include <fmt/format.h>

#include "enforce/policy/names.hpp"
#include "frontends/hook/approval_subject.hpp"
#include "frontends/hook/guard_impl.hpp"

namespace hubward::guard {
namespace {

using policy::Effect;

bool calls_a_tool(const policy::Action& action) {
  const policy::Invocation* program = action.invocation.get();
  return program != nullptr && program->program == "hubward" && !program->operands.empty() &&
         program->operands.front().text == "call";
}

/// Returns what GitHub would have to say for the action to pass, or "".
std::string_view condition_for(const policy::Action& action, const policy::Rule& rule) {
  if (!enforce::needs_inspection({&rule, &action}) || action.effect == Effect::merge) return {};
  if (action.effect == Effect::delete_ref)
    return "it is a side branch that is merged, or that the same agent has created";
  return action.effect == Effect::publish_release
             ? "the release is a draft"
             : "the branch on GitHub is still where this clone last saw it";
}

}  // namespace

Prediction Guard::predict(const Request& request) const {
  const enforce::Enforcer& enforcer = impl_->enforcer;
  enforce::Request asked = impl_->to_enforcer_request(request, impl_->actions_of(request));
  asked.make_subject = std::bind_front(approval_subject_for, std::cref(request));
  const Result<policy::Verdict> evaluated = enforcer.evaluate(enforce::Session(), asked);
  Prediction prediction{evaluated ? *evaluated : refusal_for(evaluated.error())};
  auto& [verdict, notes] = prediction;

  if (verdict.decision == policy::Decision::ask) {
    for (const enforce::Grant& grant :
         enforcer.grants_for(enforce::Session(), asked).value_or(std::vector<enforce::Grant>())) {
      verdict.decision = policy::Decision::allow;
      notes.push_back(fmt::format("The rule asks, but the grant {} allows it: {}.", grant.id,
                                  grant.scope.description));
    }
  }
  const std::vector<policy::Rule>& rules = impl_->rule_set.rules;
  const auto rule = std::ranges::find(rules, verdict.rule, &policy::Rule::id);
  if (verdict.decision == policy::Decision::ask && verdict.cause && rule != rules.end()) {
    // NOLINTNEXTLINE(*-optional-access): the line above checks it.
    if (const std::string_view condition = condition_for(*verdict.cause, *rule); !condition.empty())
      notes.push_back(fmt::format(
          "When an agent runs it, hubward asks GitHub, and this rule lets it pass if {}.",
          condition));
  }
  for (const enforce::Caller& caller :
       enforcer.labels().callers().value_or(std::vector<enforce::Caller>())) {
    const Result<policy::Verdict> theirs = enforcer.evaluate(enforce::Session(caller), asked);
    if (!theirs || !evaluated || theirs->decision <= evaluated->decision || !theirs->cause)
      continue;
    notes.push_back(fmt::format("{} has read {}, so it would get {} from the rule {}.",
                                caller.display_name(), redacted(theirs->cause->source),
                                policy::name_of(theirs->decision), theirs->rule));
  }
  if (!policy::refuses(verdict.decision) && std::ranges::any_of(asked.actions, calls_a_tool))
    notes.emplace_back(
        "This only starts hubward. The rules then judge the tool's call, which may wait or be "
        "refused.");
  return prediction;
}

}  // namespace hubward::guard
