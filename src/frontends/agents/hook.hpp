// Handles one run of the hook, from the agent's input to the response that it obeys.
#pragma once

#include <string>

#include "base/environment.hpp"
#include "base/result.hpp"
#include "classify/shell/input.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::agents {

/// Agents load each other's entries, and users name the wrong one. So a command or an edit in
/// another agent's format is read too, rather than allowed as an unknown event.
HookEvent read_event(const Agent& agent, const Input& input);

/// Evaluates and logs the event, and returns what to print. On an error the caller has to block the
/// call by other means. A denial is an error too if the agent has no response for it.
Result<std::string> handle_event(const Agent& agent, const HookEvent& event,
                                 const Environment& environment,
                                 const guard::ProtectedPaths& programs,
                                 const guard::Sandbox* sandbox = nullptr);

}  // namespace hubward::agents
