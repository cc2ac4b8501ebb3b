#pragma once

#include "tools/api/declare.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools {

Result<policy::Actions> tracker_action(const api::Context& context, policy::Effect effect);

/// Returns the route to the default repository's issues.
Result<github::Route> issues_route(const api::Context& context);

/// Fails if GitHub answered with an issue of another repository, as it does after a transfer.
Result<> check_not_transferred(const Json& issue, const api::Context& context);

/// Returns the login of an issue's or comment's author, or null for a deleted account.
Json author_of(const Json& item);

/// Returns the fields that every tracker result has for an issue.
Result<Json> issue_summary(const Json& issue);

}  // namespace hubward::tools
