#pragma once

#include <span>
#include <vector>

#include "base/redactor.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/context.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

/// Installs hubward in the agents, with the shared parts. A failed part does not stop the others.
Result<std::vector<Outcome>> install(std::span<const Agent* const> targets, const Context& context,
                                     const Redactor& redactor, Mode mode);

/// Returns a part's display name.
std::string title_of(std::string_view part);

}  // namespace hubward::setup
