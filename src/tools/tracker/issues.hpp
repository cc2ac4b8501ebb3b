// What the tracker tools share.
#pragma once

#include "tools/api/declare.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools {

Result<policy::Actions> on_tracker(const api::Context& context, policy::Effect effect);

/// The route to the configured repository's issues.
Result<github::Route> issues_route(const api::Context& context);

/// Fails if GitHub answered with an issue of another repository, as it does after a transfer.
Result<> check_not_transferred(const Json& issue, const api::Context& context);

/// The login of whoever wrote an issue or comment; null for a deleted account.
Json author_of(const Json& writing);

/// The fields that every tracker result gives for an issue.
Result<Json> issue_summary(const Json& issue);

}  // namespace hubward::tools
