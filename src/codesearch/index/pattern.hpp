#pragma once

#include <string_view>

#include "codesearch/index/plan.hpp"

namespace hubward::index {

/// Plans a pattern of ripgrep's. Syntax that is rare, faulty or read differently by its versions
/// gives a plan that narrows nothing; so does a pattern of over 4,096 bytes or 100 levels.
Plan plan_for_pattern(std::string_view pattern);

}  // namespace hubward::index
