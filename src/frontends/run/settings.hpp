// A session has the settings with which the user started it. Its programs see them too, so that the
// hook judges alike, but they can choose only among the tools.
#pragma once

#include "base/config/runtime.hpp"

namespace hubward::run_session {

/// Returns the user's environment with `hubward run`'s flags as variables.
Environment environment_with_flags(const config::Runtime& runtime);

/// Removes each secret, and each setting that says where to find one.
void remove_credentials(Environment& environment);

/// Returns the variables that hold settings.
Environment settings_in(const Environment& environment);

/// Returns the environment for a command that a program of the session has forwarded. Fails if the
/// program asks for a setting that it may not choose.
Result<Environment> environment_for_command(const config::Runtime& runtime,
                                            const Environment& variables,
                                            const std::vector<config::FlagValue>& flags);

}  // namespace hubward::run_session
