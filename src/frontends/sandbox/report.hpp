// These texts tell the user what a sandbox can reach, and what happened in it.
#pragma once

#include <chrono>

#include "frontends/sandbox/layout.hpp"
#include "frontends/sandbox/ports.hpp"

namespace hubward::sandbox {

std::string describe_reach(const Layout& layout, const Ports& services);

/// Returns a line for each change on GitHub, refusal and waiting request of this process's session.
std::vector<std::string> summarize_session(
    const Path& audit_log, std::chrono::system_clock::time_point start,
    const std::function<bool(const std::string& id)>& is_waiting);

}  // namespace hubward::sandbox
