// A refusal that cannot be read must not become a permission.
#pragma once

#include <string_view>

#include "enforce/policy/pack.hpp"

namespace hubward::policy {

inline constexpr std::string_view lost_rule_id = "broken-rule";

/// Whether the text has any word that only a rule would have.
bool may_hold_rule(std::string_view text);

/// Adds a rule that asks about all that the lost one may have refused. `text` is what is left of
/// it, and `place` is its `file:line`. Nothing is added if it plainly only allowed or nudged.
void replace_lost_rule(Packs& packs, std::string_view text, std::string_view place);

}  // namespace hubward::policy
