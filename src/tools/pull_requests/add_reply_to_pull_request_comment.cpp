#include "tools/pull_requests/replying.hpp"

namespace hubward::tools::add_reply_to_pull_request_comment {

gate::Tool tool() {
  using pulls::Replying;
  return gate::declare(
      {.name = "add_reply_to_pull_request_comment",
       .title = "Reply to a review comment",
       .description = "Reply or react to a review comment, by its numeric id from "
                      "get_review_comments.",
       .toolset = "pull_requests",
       .nature = gate::Nature::adds,
       .scopes = {"repo"}},
      {owner(), repo(), gate::optional("pullNumber", &pulls::OnPull::number, "", a_number),
       gate::required("commentId", &Replying::comment_id, "", a_number),
       gate::optional("body", &Replying::body, "", {.form = Form::prose}),
       gate::optional(
           "reaction", &Replying::reaction, "",
           {.choices = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}})},
      pulls::prepare_reply, pulls::reply_or_react, inverses::comment_or_reaction);
}

}  // namespace hubward::tools::add_reply_to_pull_request_comment
