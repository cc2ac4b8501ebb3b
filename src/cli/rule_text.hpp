// The reference and `hubward rules` describe a rule in the same words.
#pragma once

#include <string>

#include "enforce/policy/rule.hpp"

namespace hubward::cli {

std::string describe_match(const policy::Rule& rule);

}  // namespace hubward::cli
