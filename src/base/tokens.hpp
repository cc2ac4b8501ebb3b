// Where a GitHub token may stand in the environment.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/secret.hpp"

namespace hubward {

/// Those that hubward uses, in order of precedence.
inline constexpr auto token_variables =
    std::to_array<std::string_view>({"GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"});

/// Those and the ones that only gh uses.
inline constexpr auto secret_variables =
    std::to_array<std::string_view>({token_variables[0], token_variables[1], token_variables[2],
                                     "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"});

/// "" if it is not set.
std::string token_in(const Environment& environment, std::string_view variable);

/// The value of each of `secret_variables` that is set, so that all of them can be redacted.
std::vector<Secret> tokens_in(const Environment& environment);

}  // namespace hubward
