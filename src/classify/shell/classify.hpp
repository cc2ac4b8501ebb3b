// From what an agent asks for to what it would do. Nothing of it is run. Files are only read,
// and git is started only to look into a push.
#pragma once

#include <string_view>

#include "classify/shell/input.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// Within a script file, only what is certain counts, and a commit does not.
policy::Actions classify_command(std::string_view text, const ClassifierInput& situation);

/// For a host's own tool that changes a file.
policy::Actions classify_edit(std::string_view path, const ClassifierInput& situation);

}  // namespace hubward::guard
