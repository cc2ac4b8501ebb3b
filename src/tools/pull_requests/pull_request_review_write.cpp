#include "tools/pull_requests/reviews.hpp"

namespace hubward::tools::pull_request_review_write {

api::Tool tool() {
  using pulls::ReviewArgs;
  return api::declare<ReviewArgs>(
      {.name = "pull_request_review_write",
       .title = "Review a pull request",
       .description = "Review a pull request. create with event submits at once. For line "
                      "comments: create without event, add_comment_to_pending_review, then "
                      "submit_pending with event.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular"},
      {owner(), repo(), pulls::pull_number(),
       api::optional("body", &ReviewArgs::body, "", {.format = StringFormat::prose}),
       api::optional("event", &ReviewArgs::event, "",
                     {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}}),
       api::optional("commitID", &ReviewArgs::commit, "SHA", {.format = StringFormat::sha}),
       api::optional("threadId", &ReviewArgs::thread_id, "PRRT_… from get_review_comments")},
      {},
      {{"create", pulls::prepare_review, pulls::create_review, {}, {}, inverses::review},
       {"submit_pending",
        pulls::prepare_submission,
        pulls::submit_review,
        {},
        {"event"},
        inverses::submission},
       {"delete_pending",
        pulls::prepare_deletion,
        pulls::delete_review,
        {},
        {},
        inverses::review_deletion},
       {"resolve_thread",
        pulls::prepare_thread,
        pulls::resolve_thread,
        {},
        {"threadId"},
        inverses::resolution},
       {"unresolve_thread",
        pulls::prepare_thread,
        pulls::unresolve_thread,
        {},
        {"threadId"},
        inverses::resolution}});
}

}  // namespace hubward::tools::pull_request_review_write
