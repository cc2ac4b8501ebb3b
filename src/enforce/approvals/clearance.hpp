// A command may pass several entry points: the hook, the wrapper and the gateway. A clearance
// ensures that it is still approved only once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enforce/policy/action.hpp"

namespace hubward::enforce {

/// The log names this approver when the user answered the agent's own prompt.
inline constexpr std::string_view agent_prompt_approver = "host";
/// The log names this approver for a request of a command that the user approved in the queue.
inline constexpr std::string_view command_approver = "command";

struct ApprovedAction {
  policy::Effect effect = policy::Effect::unknown;
  /// The repository is "" if it was unknown.
  std::string repository;
  /// The ref is "" if any is covered.
  std::string ref;
};

struct Clearance {
  /// The first entry point saw every word, so there is nothing left to evaluate.
  bool is_exact = false;
  /// The first entry point has counted and logged the write.
  bool is_recorded = false;
  std::vector<ApprovedAction> approved;
  /// The command can reach GitHub only through a gateway, which asks about the exact request.
  bool precedes_gateway = false;
  /// The user approved what the request does, so it does not matter which method gh uses for that.
  bool covers_method = false;
  /// The log uses this approver if the first entry point could not tell who approved.
  std::string approver;

  /// Returns whether the user already approved the action, while one of its words was unknown.
  [[nodiscard]] bool covers(const policy::Action& action) const;
};

}  // namespace hubward::enforce
