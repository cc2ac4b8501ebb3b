// A run of gh may pass two entry points: the hook and then the wrapper. A clearance ensures that it
// is still approved, counted and logged only once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enforce/policy/action.hpp"

namespace hubward::enforce {

/// The log names this approver when the user answered the agent's own prompt.
inline constexpr std::string_view agent_prompt_approver = "host";

struct ApprovedAction {
  policy::Effect effect = policy::Effect::unknown;
  /// The repository is "" if it was unknown.
  std::string repository;
};

struct Clearance {
  /// The first entry point saw every word, so there is nothing left to evaluate.
  bool is_exact = false;
  /// The first entry point has counted and logged the write.
  bool is_recorded = false;
  std::vector<ApprovedAction> approved;
  /// The log uses this approver if the first entry point could not tell who approved.
  std::string approver;

  /// Returns whether the user already approved the action, while one of its words was unknown.
  [[nodiscard]] bool covers(const policy::Action& action) const;
};

}  // namespace hubward::enforce
