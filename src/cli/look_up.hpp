#pragma once

#include <string>
#include <vector>

#include "cli/app.hpp"

namespace hubward::cli {

/// Asks GitHub who can see these repositories, and caches the answers for the enforcer. Returns the
/// first failure, but still caches the other answers.
Result<> fetch_visibility(App& app, const std::vector<std::string>& repositories,
                          const Deadline& deadline);

enforce::Inspection inspect_on_github(App& app, const policy::Action& action, bool wants_details);

}  // namespace hubward::cli
