// The one path of every tool call: check, prepare, decide, run, present.
#pragma once

#include <stop_token>

#include "base/redactor.hpp"
#include "gate/context.hpp"
#include "gate/presenter.hpp"
#include "gate/tool.hpp"

namespace hubward::gate {

/// Who calls, with which credential, and with what.
struct Call {
  const decide::Caller& caller;
  github::Client& client;
  Project* project = nullptr;
  /// Null where the caller is not on this machine.
  Workspace* workspace = nullptr;
  const Json& arguments;
  std::stop_token cancellation;
  Notify progress = tell_nobody;
};

class Gate {
 public:
  Gate(const config::Settings& settings, const Environment& environment, const Redactor& redactor,
       decide::Decider& decider);

  /// Never fails or throws: a failure is an answer too. Called from several threads at once.
  [[nodiscard]] Answer pass(const Tool& tool, const Call& call) const;

 private:
  Result<Answer> attempt(const Tool& tool, const Call& call) const;
  Result<> screen_for_secrets(const Tool& tool, const Json& arguments) const;
  [[nodiscard]] Notify paced(const Notify& progress) const;

  const config::Settings& settings_;
  Environment child_environment_;
  const Redactor& redactor_;
  decide::Decider& decider_;
  Presenter presenter_;
};

}  // namespace hubward::gate
