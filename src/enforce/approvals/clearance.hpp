// One act may meet two entry points, as a run of gh meets the hook and then the wrapper. It is
// still approved, counted and logged once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enforce/policy/action.hpp"

namespace hubward::enforce {

/// What the log calls a person who has answered the prompt of the agent's host.
inline constexpr std::string_view approver_in_the_host = "host";

/// Something that a person has been asked about.
struct Act {
  policy::Effect effect = policy::Effect::unknown;
  /// "" if it was not known.
  std::string repository;
};

struct Clearance {
  /// The first entry point saw every word, so there is nothing left to judge.
  bool is_exact = false;
  /// It has counted and logged the write.
  bool is_recorded = false;
  std::vector<Act> approved;
  /// For the log, if the first entry point could not tell who approved.
  std::string approver;

  /// Whether the person has approved this already, under a word that was not known then.
  [[nodiscard]] bool covers(const policy::Action& action) const;
};

}  // namespace hubward::enforce
