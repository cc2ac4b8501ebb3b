// Reports the actions of a push whose destinations are known.
#pragma once

#include <string>

#include "classify/shell/programs/git/destinations.hpp"
#include "classify/shell/programs/git/push_target.hpp"

namespace hubward::guard::programs {

/// Reports a `push` and its further effects for each destination. `folder` is as in `push::Push`.
void report_push(const GitCall& call, const PushTarget& target, const Destinations& destinations,
                 const std::string& folder = {});

/// Reports a push of the current branch by a program other than git.
void report_push_of_head(Classifier& classifier, GitSettings& settings, const std::string& remote,
                         const std::string& repository, Span words);

/// Reports the secrets that another program would send, by pushing HEAD to a new repository.
void report_first_push(Classifier& classifier, GitSettings& settings, const std::string& repository,
                       Span words);

}  // namespace hubward::guard::programs
