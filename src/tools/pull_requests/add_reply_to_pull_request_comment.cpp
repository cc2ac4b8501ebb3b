#include "tools/issues/comments.hpp"
#include "tools/pull_requests/replies.hpp"

namespace hubward::tools::add_reply_to_pull_request_comment {

api::Tool tool() {
  using pulls::ReplyArgs;
  return api::declare(
      {.name = "add_reply_to_pull_request_comment",
       .title = "Reply to a review comment",
       .description = "Reply or react to a review comment, by its numeric id from "
                      "get_review_comments.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"}},
      {owner(), repo(), api::optional("pullNumber", &pulls::PullArgs::number, "", positive_int),
       api::required("commentId", &ReplyArgs::comment_id, "", positive_int),
       api::optional("body", &ReplyArgs::body, "", {.format = StringFormat::prose}),
       api::optional("reaction", &ReplyArgs::reaction, "", issues::reaction_limits())},
      pulls::prepare_reply, pulls::reply_or_react, inverses::comment_or_reaction);
}

}  // namespace hubward::tools::add_reply_to_pull_request_comment
