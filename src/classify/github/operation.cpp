#include "classify/github/operation.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify {
namespace {

using policy::Effect;

/// These effects come with a `change` action, which carries the text. So the text is checked for
/// leaks, and a rule on `change` also covers these less common operations.
bool is_kind_of_change(Effect effect) {
  using enum Effect;
  return policy::Set<Effect>::of({transfer_repository, publish_release, set_status, change_access,
                                  change_keys, change_webhooks, change_protection, change_secrets,
                                  change_settings, unknown_write})
      .has(effect);
}

std::string placeholder_value(std::string_view choices, const policy::Action& action,
                              const Parameters& parameters) {
  if (choices == "target") return action.repository.empty() ? "its target" : action.repository;
  if (choices == "names") return parameters.names();
  const bool has_default = contains(choices, '|');
  while (!choices.empty()) {
    const std::string_view name = take_until(choices, '|');
    if (choices.empty() && has_default) return std::string(name);
    // A long value must not push the rest of the sentence out of a prompt.
    if (parameters.has(name)) return abridged(shell::for_display(parameters.value(name)), 80);
  }
  return "…";
}

std::string filled_summary(const policy::Action& action, const Parameters& parameters) {
  std::string result;
  for (std::string_view rest = action.summary; !rest.empty();) {
    result += take_until(rest, '{');
    if (!rest.empty()) result += placeholder_value(take_until(rest, '}'), action, parameters);
  }
  return result;
}

}  // namespace

policy::Actions apply(const Operation& operation, const std::string& target,
                      const Parameters& parameters, std::string text) {
  policy::Actions actions = {
      {.effect = operation.effect, .repository = target, .text = std::move(text)}};
  if (is_kind_of_change(operation.effect)) {
    actions.front().effect = Effect::change;
    add_effect(actions, operation.effect);
  }
  actions.back().summary = operation.summary;
  if (operation.refine != nullptr) operation.refine(actions, parameters);
  for (policy::Action& action : actions) action.summary = filled_summary(action, parameters);
  return actions;
}

policy::Actions unlisted_write(std::string_view name, const std::string& target, std::string text) {
  policy::Actions actions = apply(Operation(), target, Parameters(), std::move(text));
  actions.back().summary = fmt::format("is `{}`", shell::for_display(name));
  if (!shell::is_known(name)) actions.back().uncertainty = undetermined_request;
  return actions;
}

void add_effect(policy::Actions& actions, Effect effect, Truth happens, std::string_view summary) {
  if (happens == Truth::no) return;
  const policy::Action& first = actions.front();
  actions.push_back(
      {.effect = effect,
       .repository = first.repository,
       .ref = first.ref,
       .visibility = first.visibility,
       .summary = std::string(summary),
       .uncertainty = std::string(happens == Truth::maybe ? undetermined_request : "")});
}

bool is_harmless(Effect effect) {
  using enum Effect;
  return policy::Set<Effect>::of({read, create_issue, edit_issue, comment, react,
                                  create_pull_request, edit_pull_request, review, create_branch,
                                  create_repository, fork, change, change_inbox})
      .has(effect);
}

}  // namespace hubward::classify
