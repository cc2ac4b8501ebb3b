// What the store holds for the person: requests, grants and labels.
#pragma once

#include "enforce/approvals/approval_service.hpp"
#include "enforce/flow/labels.hpp"

namespace hubward::console {

/// The `requests` that wait, the `grants`, and the `readers` of private data. A request has a
/// `seal`, which stands for all of it.
Result<Json> queue_view(const enforce::ApprovalService& approval_service,
                        const enforce::Labels& labels);

/// Leaves only the seal of each request whose seal is among the `known`.
void leave_out_known(Json& view, const Json& known);

/// Answers the request with that `seal`, by `approves`, `typed`, `grant` ("hour" or "always") and
/// `kind`. Gives the `grants` that this made.
Result<Json> answer_request(const Json& input, const enforce::ApprovalService& approval_service);

}  // namespace hubward::console
