#include "tools/pull_requests/edit.hpp"

namespace hubward::tools::update_pull_request {

api::Tool tool() {
  using pulls::EditArgs;
  return api::declare(
      {.name = "update_pull_request",
       .title = "Edit a pull request",
       .description = "Change the given fields of a pull request. Labels, assignees: issue_write.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .replaced_by = "pull_requests_granular",
       .app = "pr-edit",
       .app_fields = "pullNumber title body state draft base maintainer_can_modify reviewers"},
      {owner(), repo(), pulls::pull_number(),
       api::optional("title", &EditArgs::title, "", {.format = StringFormat::prose}),
       api::optional("body", &EditArgs::body, "", {.format = StringFormat::prose}), body_edits(),
       clear_fields({"body"}),
       api::optional("state", &EditArgs::state, "", {.choices = {"open", "closed"}}),
       api::optional("draft", &EditArgs::draft, "", {.false_may_be_filler = true}),
       api::optional("base", &EditArgs::base, "", {.format = StringFormat::ref}),
       api::optional("maintainer_can_modify", &EditArgs::maintainer_can_modify, "",
                     {.false_may_be_filler = true}),
       pulls::reviewers()},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}

}  // namespace hubward::tools::update_pull_request
