#pragma once

#include <string_view>

#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// Returns whether the command fails if `write`, one of its `actions`, does. In `git push | tail`
/// it does not, so that command's success says nothing of the push. Returns false if unsure.
bool decides_exit_status(std::string_view command, const policy::Actions& actions,
                         const policy::Action& write);

}  // namespace hubward::guard
