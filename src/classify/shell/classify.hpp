// Works out the actions that an agent's command or edit would perform, without running it. Files
// are only read, and git is started only to inspect a push.
#pragma once

#include <string_view>

#include "classify/shell/input.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// Inside a script file, only certain actions are reported, and commits are not.
policy::Actions classify_command(std::string_view text, const ClassifierInput& input);

/// Classifies a file change by one of the agent's own tools.
policy::Actions classify_edit(std::string_view path, const ClassifierInput& input);

}  // namespace hubward::guard
