// Adds a comment on the diff to the caller's pending review.
#pragma once

#include "tools/pull_requests/reviews.hpp"

namespace hubward::tools::pulls {

/// Declares the tool under `info`, since it has another name among the granular tools.
api::Tool review_comment_tool(api::ToolInfo info);

}  // namespace hubward::tools::pulls
