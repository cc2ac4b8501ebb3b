// Finds GitHub's own gh, skipping any `gh` that leads back to hubward.
#pragma once

#include <span>

#include "credentials/credential_spec.hpp"

namespace hubward::credentials {

/// Returns the gh that `install-gh` installed, or else the first on PATH that is not in `tried`.
Result<Path> find_real_gh(const config::Runtime& runtime,
                          std::span<const std::string_view> tried = {});

}  // namespace hubward::credentials
