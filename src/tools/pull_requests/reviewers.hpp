// Requests reviews from users and teams. A team is named `org/slug`.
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

/// Rejects another organisation's team: GitHub takes only the slug, and would ask the owner's team.
Result<> check_reviewers(std::span<const std::string> names, const RepoArgs& repository);

/// Returns a note if GitHub has silently left a reviewer out. `current` is the pull request if the
/// caller has already fetched it, or else null.
Result<std::vector<std::string>> request_reviewers(std::span<const std::string> names,
                                                   const PullArgs& pull, const Json* current,
                                                   const api::Context& context);

}  // namespace hubward::tools::pulls
