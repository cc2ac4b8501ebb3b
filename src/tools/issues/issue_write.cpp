#include "tools/issues/write.hpp"

namespace hubward::tools::issue_write {

api::Tool tool() {
  using issues::FieldChange;
  using issues::WriteArgs;
  return api::declare<WriteArgs>(
      {.name = "issue_write",
       .title = "File or change an issue",
       .description = "Create an issue (needs title), or update, close or reopen one (needs "
                      "issue_number; a pull request's works too). What is left out stays.",
       .toolset = "issues",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .replaced_by = "issues_granular",
       .app = "issue-write",
       .app_fields = "method issue_number title body labels assignees milestone type issue_fields "
                     "state state_reason duplicate_of"},
      issues::with_parent(
          {owner(), repo(),
           api::optional("issue_number", &WriteArgs::issue_number, "", positive_int),
           api::optional("title", &WriteArgs::title, "", {.format = StringFormat::prose}),
           api::optional("body", &WriteArgs::body, "", {.format = StringFormat::prose}),
           body_edits(),
           api::optional("assignees", &WriteArgs::assignees, "Replaces all",
                         {.format = StringFormat::phrase}),
           api::optional("labels", &WriteArgs::labels, "Replaces all",
                         {.format = StringFormat::phrase}),
           api::optional("add_labels", &WriteArgs::add_labels, "",
                         {.format = StringFormat::phrase}),
           api::optional("remove_labels", &WriteArgs::remove_labels, "",
                         {.format = StringFormat::phrase}),
           clear_fields({"body", "labels", "assignees", "milestone", "type"}),
           api::optional("milestone", &WriteArgs::milestone, "Its number", positive_int),
           api::optional("type", &WriteArgs::type, "From list_issue_types", {.nullable = true}),
           api::optional("state", &WriteArgs::state, "", {.choices = {"open", "closed"}}),
           api::optional("state_reason", &WriteArgs::state_reason, "With state closed",
                         {.choices = {"completed", "not_planned", "duplicate"}}),
           api::optional("duplicate_of", &WriteArgs::duplicate_of,
                         "Issue number, for state_reason duplicate", positive_int),
           api::list_of(
               "issue_fields", &WriteArgs::issue_fields,
               "See list_issue_fields. Each takes one of value (dates as YYYY-MM-DD), "
               "field_option_name and delete",
               {api::required("field_name", &FieldChange::field_name, "",
                              {.format = StringFormat::phrase}),
                api::optional("value", &FieldChange::value, "", {.format = StringFormat::prose}),
                api::optional("field_option_name", &FieldChange::field_option_name, ""),
                api::optional("delete", &FieldChange::deletes, "")})}),
      {},
      {{"create", issues::prepare_creation, issues::create, {}, {"title"}, inverses::new_issue},
       {"update", issues::prepare_update, issues::update, {}, {"issue_number"}, inverses::edit}});
}

}  // namespace hubward::tools::issue_write
