#include "tools/pull_requests/reviewing.hpp"

namespace hubward::tools::pull_request_review_write {

gate::Tool tool() {
  using pulls::Reviewing;
  return gate::declare<Reviewing>(
      {.name = "pull_request_review_write",
       .title = "Review a pull request",
       .description = "Review a pull request. create with event submits at once. For line "
                      "comments: create without event, add_comment_to_pending_review, then "
                      "submit_pending with event.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular"},
      {owner(), repo(), pulls::pull_number(),
       gate::optional("body", &Reviewing::body, "", {.form = Form::prose}),
       gate::optional("event", &Reviewing::event, "",
                      {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}}),
       gate::optional("commitID", &Reviewing::commit, "SHA", {.form = Form::sha}),
       gate::optional("threadId", &Reviewing::thread_id, "PRRT_… from get_review_comments")},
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
