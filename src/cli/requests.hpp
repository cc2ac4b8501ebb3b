// `approve` and `reject` find and answer a request with these functions.
#pragma once

#include <string_view>

#include "cli/app.hpp"

namespace hubward::cli {

/// Finds a request by its id, ignoring case.
Result<enforce::ApprovalRequest> find_request(App& app, std::string_view id);

/// Answers the request, logs that, and tells the user.
Result<> answer_request(App& app, const enforce::ApprovalRequest& request,
                        const enforce::ApprovalResponse& response);

}  // namespace hubward::cli
