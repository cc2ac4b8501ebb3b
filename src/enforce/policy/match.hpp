// Whether one rule fits one action.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/environment.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

/// What rules may ask about, beside the action.
struct Facts {
  Set<Trigger> triggers;
  /// The host's name for its tool, or "".
  std::string_view tool;
  /// The host's, which a model cannot change.
  const Environment& environment;
};

/// "And" is the lesser of two, and "or" the greater.
enum class MatchResult : std::uint8_t {
  no,
  /// It depends on a word that is not known.
  maybe,
  /// It does by the plain reading of what the model typed. That is enough to refuse or to nudge,
  /// but never to lift another rule.
  as_typed,
  yes,
};

/// The trigger and the action's own doubt are left to the caller.
MatchResult fit(const Match& match, const Action& action, const Facts& facts);

/// The value that the command's own text exports to the action's program, or null.
const std::string* typed_value(const Action& action, std::string_view variable);

}  // namespace hubward::policy
