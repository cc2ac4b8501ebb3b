// One run of the hook, from a host's input to the text that it obeys.
#pragma once

#include <string>

#include "base/environment.hpp"
#include "base/result.hpp"
#include "classify/shell/input.hpp"
#include "frontends/agents/agents.hpp"

namespace hubward::agents {

/// Hosts load each other's entries, and people name the wrong one. So a command or an edit in
/// another host's shape is read too, rather than passed as an unknown event.
HookEvent read_call(const Agent& host, const Input& input);

/// Judges and logs the call, and gives what to print. An error has to block the call by other
/// means. A denial is one too, where the host has no answer for it.
Result<std::string> answer_call(const Agent& host, const HookEvent& call,
                                const Environment& environment,
                                const guard::ProtectedPaths& programs);

}  // namespace hubward::agents
