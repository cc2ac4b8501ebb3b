#include "tools/pull_requests/reviews.hpp"

namespace hubward::tools::pull_request_review_write {

api::Tool tool() {
  using namespace pulls;
  return api::declare<ReviewArgs>(
      {.name = "pull_request_review_write",
       .title = "Review a pull request",
       .description = "Review a pull request. create with event submits at once. For line "
                      "comments: create without event, add_comment_to_pending_review, then "
                      "submit_pending with event.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular"},
      {owner(), repo(), pull_number(), resolution_reason(),
       api::optional("body", &ReviewArgs::body, "", {.format = StringFormat::prose}),
       api::optional("event", &ReviewArgs::event, "",
                     {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}}),
       api::optional("commitID", &ReviewArgs::commit, "SHA", {.format = StringFormat::sha}),
       api::optional("threadId", &ReviewArgs::thread_id, "PRRT_… from get_review_comments")},
      {},
      {{"create", prepare_review, create_review, {}, {}, inverses::review},
       {"submit_pending", prepare_submission, submit_review, {}, {"event"}, inverses::submission},
       {"delete_pending", prepare_deletion, delete_review, {}, {}, inverses::review_deletion},
       {"resolve_thread", prepare_thread, resolve_thread, {}, {"threadId"}, inverses::resolution},
       {"unresolve_thread",
        prepare_thread,
        unresolve_thread,
        {},
        {"threadId"},
        inverses::resolution}});
}

}  // namespace hubward::tools::pull_request_review_write
