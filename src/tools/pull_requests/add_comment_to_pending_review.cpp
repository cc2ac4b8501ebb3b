#include "tools/pull_requests/review_comments.hpp"

namespace hubward::tools::add_comment_to_pending_review {

api::Tool tool() {
  return pulls::review_comment_tool(
      {.name = "add_comment_to_pending_review",
       .title = "Comment in a pending review",
       .description = "Comment on a file or on lines in the diff, in your pending review "
                      "(pull_request_review_write).",
       .toolset = "pull_requests",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular"});
}

}  // namespace hubward::tools::add_comment_to_pending_review
