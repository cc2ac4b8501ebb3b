#pragma once

#include <span>
#include <vector>

#include "base/redactor.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/context.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

/// Wires up the hosts, and what they share. A part that fails does not stop the others.
Result<std::vector<Outcome>> install(std::span<const Agent* const> hosts, const Context& context,
                                     const Redactor& redactor, Mode mode);

/// A part's name as people read it.
std::string title_of(std::string_view part);

}  // namespace hubward::setup
