#pragma once

#include <string_view>

#include "codesearch/index/plan.hpp"

namespace hubward::index {

/// Plans a ripgrep pattern. The plan accepts every file if the syntax is rare, invalid or differs
/// between ripgrep versions, or if the pattern exceeds 4,096 bytes or 100 levels of nesting.
Plan plan_for_pattern(std::string_view pattern);

}  // namespace hubward::index
