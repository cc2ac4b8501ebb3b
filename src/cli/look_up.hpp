#pragma once

#include <string>
#include <vector>

#include "cli/app.hpp"

namespace hubward::cli {

/// Asks GitHub who can see these repositories, and caches the answers for the enforcer. Returns the
/// first failure, but still caches the other answers.
Result<> fetch_visibility(App& app, const std::vector<std::string>& repositories,
                          const Deadline& deadline);

}  // namespace hubward::cli
