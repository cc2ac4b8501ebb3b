#include "tools/pull_requests/editing.hpp"

namespace hubward::tools::update_pull_request {

gate::Tool tool() {
  using pulls::Editing;
  return gate::declare(
      {.name = "update_pull_request",
       .title = "Edit a pull request",
       .description = "Change the given fields of a pull request. Labels, assignees: issue_write.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular"},
      {owner(), repo(), pulls::pull_number(),
       gate::optional("title", &Editing::title, "", {.form = Form::prose}),
       gate::optional("body", &Editing::body, "", {.form = Form::prose}),
       gate::optional("state", &Editing::state, "", {.choices = {"open", "closed"}}),
       gate::optional("draft", &Editing::draft, ""),
       gate::optional("base", &Editing::base, "", {.form = Form::ref}),
       gate::optional("maintainer_can_modify", &Editing::maintainer_can_modify, ""),
       pulls::reviewers()},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}

}  // namespace hubward::tools::update_pull_request
