// Matches one rule against one action.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/environment.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

/// Rules can test these facts as well as the action.
struct Facts {
  Set<Trigger> triggers;
  /// The tool is the agent's name for the tool that it calls, or "".
  std::string_view tool;
  /// The environment is that of the agent's process, which the model cannot change.
  const Environment& environment;
};

/// The values are ordered so that `std::min` is "and" and `std::max` is "or".
enum class MatchResult : std::uint8_t {
  no,
  /// The result depends on a word that cannot be determined.
  maybe,
  /// The rule matches on a plain reading of what the model wrote. That is enough to refuse or to
  /// nudge, but never to override another rule.
  unverified,
  yes,
};

/// The caller has to check the trigger and the action's own uncertainty.
MatchResult match_rule(const Match& match, const Action& action, const Facts& facts);

/// Returns the value that the command itself exports to the action's program, or null.
const std::string* exported_value(const Action& action, std::string_view variable);

}  // namespace hubward::policy
