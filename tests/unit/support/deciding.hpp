// An enforcer with a store of its own, and a clock that the test moves.
#pragma once

#include "enforce/enforcer.hpp"
#include "support/testing.hpp"

namespace hubward {

struct Deciding {
  explicit Deciding(config::Settings given = {}) : settings(std::move(given)) {}

  void learn(const std::string& name, policy::Visibility visibility) const {
    enforcer.atlas().learn(
        name, {.name = name, .visibility = visibility, .id = 1, .default_branch = "main"});
  }

  /// As a tool's call, which `identity` tells from others.
  Result<enforce::Admission> admit(policy::Actions actions,
                                   const std::string& identity = {}) const {
    for (policy::Action& action : actions) action.means = policy::Means::tool;
    const enforce::Case at_hand{
        .caller = [this]() -> const enforce::Caller& { return caller; },
        .facts = {policy::Set<policy::Trigger>::of({policy::Trigger::pre_shell_exec}), "probe",
                  environment},
        .look_up = std::bind_front(&enforce::Atlas::recall, &enforcer.atlas())};
    const enforce::Assessment assessment = TRY(enforcer.assess(std::move(actions), at_hand));
    if (assessment.ruling.decision == policy::Decision::deny) {
      return fail(Fault::refused, std::string(assessment.ruling.decisive.rule->id));
    }
    return enforcer.admit(assessment, at_hand, [&] {
      return enforce::Proposal{
          .subject = "probe", .identity = identity, .details = [] { return std::string(); }};
    });
  }

  Scratch scratch;
  config::Settings settings;
  Environment environment;
  Redactor redactor;
  enforce::Caller caller{"one", "agent"};
  enforce::Rulebook book = enforce::assemble_rulebook(settings, {});
  std::unique_ptr<state::Store> store = state::sqlite_store(scratch / "state.db");
  state::Time now{std::chrono::hours(100)};
  enforce::Enforcer enforcer{{*store, [this] { return now; }}, settings, book, redactor, "o/r"};
};

}  // namespace hubward
