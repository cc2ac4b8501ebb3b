#pragma once

#include "frontends/setup/agents.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

/// Makes the agent's shell run `Context::path_script`, if the agent supports that.
Result<> plan_shell_path(Plan& plan, const Context& context,
                         const agents::Installation& installation);

}  // namespace hubward::setup
