#pragma once

#include <string>
#include <vector>

#include "cli/app.hpp"

namespace hubward::cli {

/// Asks GitHub who can see these repositories, and keeps the answers for the enforcer. It gives the
/// first failure, and keeps what it has learnt of the others all the same.
Result<> learn_visibility(App& app, const std::vector<std::string>& repositories,
                          const Deadline& deadline);

}  // namespace hubward::cli
