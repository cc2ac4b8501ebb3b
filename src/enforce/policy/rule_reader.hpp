// Reads one entry of a rule file's `rules`.
#pragma once

#include <string_view>

#include "enforce/policy/pack.hpp"
#include "enforce/policy/yaml.hpp"

namespace hubward::policy {

/// Adds the rule to `packs`, or else a problem. `defaults` holds what the file says for all rules.
void read_rule(Packs& packs, const yaml::Tree& entry, const Rule& defaults, std::string_view file);

}  // namespace hubward::policy
