#pragma once

#include "frontends/setup/agents.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

/// Has the agent's shell run `Context::path_script`, if the agent has a way to.
Result<> plan_shell_path(Plan& plan, const Context& context,
                         const agents::Installation& installation);

}  // namespace hubward::setup
