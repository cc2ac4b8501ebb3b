// A first setup chooses the tier `everyday`. No later one loosens what a user has.
#pragma once

#include "frontends/setup/context.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

/// `is_first` says that setup has recorded nothing yet.
Result<> plan_tier(Plan& plan, const Context& context, bool is_first);

}  // namespace hubward::setup
