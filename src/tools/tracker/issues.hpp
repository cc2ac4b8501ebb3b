#pragma once

#include "tools/issues/issue.hpp"

namespace hubward::tools {

/// Sets `args` to the default repository, since no tracker tool has a parameter that names one.
Result<> use_default_repo(RepoArgs& args, const api::Context& context);

/// Prepares a tool that has one action, on the default repository.
template <Effect effect, std::derived_from<RepoArgs> Arguments>
Result<policy::Actions> tracker_action(Arguments& args, const api::Context& context) {
  TRY(use_default_repo(args, context));
  return repo_action<effect>(args, context);
}

/// Returns the login of an issue's or comment's author, or null for a deleted account.
Json author_of(const Json& item);

/// Returns the fields that every tracker result has for an issue.
Result<Json> issue_summary(const Json& issue);

}  // namespace hubward::tools
