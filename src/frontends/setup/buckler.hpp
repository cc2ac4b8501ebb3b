#pragma once

#include <string_view>

#include "frontends/setup/context.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

inline constexpr std::string_view buckler_part = "buckler";

/// Copies Buckler's settings and rules, or offers to. hubward's own files are never replaced.
Result<> plan_buckler(Plan& plan, const Context& context);

}  // namespace hubward::setup
