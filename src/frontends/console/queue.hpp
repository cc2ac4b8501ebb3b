// These functions show the store's requests, grants and labels to the user.
#pragma once

#include "enforce/approvals/approval_service.hpp"
#include "enforce/flow/labels.hpp"

namespace hubward::console {

/// `hubward approve --json` lists the grants in this form too.
Json grants_json(const std::vector<enforce::Grant>& grants);

/// Returns the waiting `requests`, the `grants`, and the `readers` of private data. Each request
/// has a `seal`, which is a digest of its whole content.
Result<Json> queue_view(const enforce::ApprovalService& approval_service,
                        const enforce::Labels& labels);

/// Reduces each request whose `seal` is in `known` to that digest alone.
void omit_known(Json& view, const Json& known);

/// Answers the request with the input's `seal`, using `approves`, `typed`, `grant` ("hour" or
/// "always") and `kind`. Returns the `grants` that this created.
Result<Json> answer_request(const Json& input, const enforce::ApprovalService& approval_service);

/// Takes the requests with these seals out of the queue, without an answer.
Result<> dismiss_requests(const Json& seals, const enforce::ApprovalService& approval_service);

}  // namespace hubward::console
