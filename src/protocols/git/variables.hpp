// Settings for one run of git. They go through its environment, so a value is in no argv and no
// file.
#pragma once

#include <span>

#include "base/environment.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::git {

/// `base`, with `more` over it and the settings, of which a later one is the stronger.
Environment environment_with(Environment base, const Environment& more,
                             std::span<const ConfigEntry> settings);

}  // namespace hubward::git
