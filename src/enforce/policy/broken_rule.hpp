// A deny or ask rule that cannot be parsed must not turn into an allow.
#pragma once

#include <string_view>

#include "enforce/policy/pack.hpp"

namespace hubward::policy {

inline constexpr std::string_view broken_rule_id = "broken-rule";

/// Returns whether the text has any keyword of a rule.
bool may_contain_rule(std::string_view text);

/// Adds a rule that asks about everything that the broken one may have refused. `text` is the
/// broken rule, and `location` its `file:line`. Adds nothing if it clearly only allows or nudges.
void replace_broken_rule(Packs& packs, std::string_view text, std::string_view location);

}  // namespace hubward::policy
