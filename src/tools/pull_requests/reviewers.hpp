// Asking people and teams for a review. A team is named `org/slug`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct Reviewers {
  std::vector<std::string> reviewers;
};

api::Binding<Reviewers> reviewers();

/// GitHub takes a team's slug alone, and would ask the owner's team of that name instead.
Result<> check_reviewers(std::span<const std::string> names, const InRepository& repository);

/// Gives a note if GitHub has silently left somebody out. `found` is the pull request as it stands,
/// if it has been read.
Result<std::vector<std::string>> request_reviewers(std::span<const std::string> names,
                                                   const OnPull& pull, const Json* found,
                                                   const api::Context& context);

}  // namespace hubward::tools::pulls
