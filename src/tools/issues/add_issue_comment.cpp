#include "tools/issues/comments.hpp"

namespace hubward::tools::add_issue_comment {

api::Tool tool() {
  using issues::CommentArgs;
  return api::declare(
      {.name = "add_issue_comment",
       .title = "Comment or react",
       .description =
           "Comment on, or react to, an issue or a pull request (not a line of its diff).",
       .toolset = "issues",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"}},
      {owner(), repo(), issues::issue_number(),
       api::optional("body", &CommentArgs::body, "", {.format = StringFormat::prose}),
       api::optional("reaction", &CommentArgs::reaction, "", issues::reaction_limits()),
       api::optional("comment_id", &CommentArgs::comment_id,
                     "React to this comment instead; not with body", positive_int)},
      issues::prepare_comment, issues::comment_or_react, inverses::comment_or_reaction);
}

}  // namespace hubward::tools::add_issue_comment
