// An enforcer with a store of its own, and a clock that the test moves.
#pragma once

#include "enforce/enforcer.hpp"
#include "support/testing.hpp"

namespace hubward {

struct Deciding {
  explicit Deciding(config::Settings given = {}) : settings(with_tracker(std::move(given))) {}

  static config::Settings with_tracker(config::Settings settings) {
    if (settings.default_repo.empty()) settings.default_repo = "o/r";
    return settings;
  }

  void learn(const std::string& name, policy::Visibility visibility) const {
    enforcer.repo_info().put(
        name, {.name = name, .visibility = visibility, .id = 1, .default_branch = "main"});
  }

  /// As a tool's call, which `identity` tells from others.
  enforce::Authorization authorize(policy::Actions actions,
                                   const std::string& identity = {}) const {
    for (policy::Action& action : actions) action.means = policy::Means::tool;
    return enforcer.authorize(enforce::Session(caller), {.actions = std::move(actions),
                                                         .tool = "probe",
                                                         .text = identity,
                                                         .environment = environment});
  }

  struct Admission {
    /// The request that waits, or was rejected.
    std::optional<enforce::ApprovalRequest> held;
    enforce::Receipt receipt;
  };

  /// Any denial but a rejection is an error.
  Result<Admission> admit(policy::Actions actions, const std::string& identity = {}) const {
    const enforce::Authorization answer = authorize(std::move(actions), identity);
    if (const auto* pending = std::get_if<enforce::Pending>(&answer))
      return Admission{pending->request};
    const auto* denied = std::get_if<enforce::Denied>(&answer);
    if (denied == nullptr) return Admission{.receipt = info_of(answer).receipt};
    if (denied->rejected) return Admission{denied->rejected};
    return fail(denied->error.value_or(Error{ErrorKind::refused, denied->verdict.rule}));
  }

  Scratch scratch;
  config::Settings settings;
  Environment environment;
  Redactor redactor;
  enforce::Caller caller{"one", "agent"};
  enforce::RuleSet book = enforce::assemble_rules(settings, {});
  std::unique_ptr<store::Store> store = store::sqlite_store(scratch / "state.db");
  store::Time now{std::chrono::hours(100)};
  enforce::Enforcer enforcer{
      {*store, [this] { return now; }}, settings, book, redactor, scratch / "audit.jsonl"};
};

}  // namespace hubward
