#include "tools/issues/commenting.hpp"

namespace hubward::tools::add_issue_comment {

gate::Tool tool() {
  using issues::Commenting;
  return gate::declare(
      {.name = "add_issue_comment",
       .title = "Comment or react",
       .description =
           "Comment on, or react to, an issue or a pull request (not a line of its diff).",
       .toolset = "issues",
       .nature = gate::Nature::adds,
       .scopes = {"repo"}},
      {owner(), repo(), issues::issue_number(),
       gate::optional("body", &Commenting::body, "", {.form = Form::prose}),
       gate::optional(
           "reaction", &Commenting::reaction, "",
           {.choices = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}}),
       gate::optional("comment_id", &Commenting::comment_id,
                      "React to this comment instead; not with body", a_number)},
      issues::prepare_comment, issues::comment_or_react, inverses::comment_or_reaction);
}

}  // namespace hubward::tools::add_issue_comment
