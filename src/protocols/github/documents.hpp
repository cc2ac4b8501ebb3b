// Both the tools and undo send these GraphQL documents.
#pragma once

#include <string>
#include <string_view>

#include "protocols/github/api.hpp"

namespace hubward::github {

/// `pull` is the REST API's object for the pull request.
Result<Json> set_draft(const Json& pull, bool is_draft, const Api& api);
/// `id` is the node id of a pending review.
Result<Json> discard_review(std::string_view id, const Api& api);
/// `id` is the node id of a review thread.
Result<Json> set_resolved(std::string_view id, bool is_resolved, const Api& api,
                          std::string_view reason = {});
/// Hides a comment or a review, or shows it again if `classifier` is "". Returns its new state.
Result<Json> set_minimized(std::string_view id, std::string_view classifier, const Api& api);

/// Appends the fragment `update`, which selects a project's status update.
std::string with_status_update(std::string_view document);
/// Appends the fragment `view`, which selects a project's view.
std::string with_view(std::string_view document);

}  // namespace hubward::github
