#include "tools/issues/writing.hpp"

namespace hubward::tools::issue_write {

gate::Tool tool() {
  using issues::FieldChange;
  using issues::Writing;
  return gate::declare<Writing>(
      {.name = "issue_write",
       .title = "File or change an issue",
       .description = "Create an issue (needs title; search for a duplicate first), or update, "
                      "close or reopen one (needs issue_number; a pull request's works too). "
                      "What is left out stays as it is.",
       .toolset = "issues",
       .nature = gate::Nature::changes,
       .scopes = {"repo"},
       .replaced_by = "issues_granular"},
      {owner(), repo(), gate::optional("issue_number", &Writing::issue_number, "", a_number),
       gate::optional("title", &Writing::title, "", {.form = Form::prose}),
       gate::optional("body", &Writing::body, "", {.form = Form::prose}),
       gate::optional("assignees", &Writing::assignees, "Logins. Replaces all; [] clears",
                      {.form = Form::phrase}),
       gate::optional("labels", &Writing::labels,
                      "Replaces all, so include those to keep; [] clears", {.form = Form::phrase}),
       gate::optional("milestone", &Writing::milestone, "Its number", a_number),
       gate::optional("type", &Writing::type, "From list_issue_types; null clears",
                      {.shortest = 1, .may_be_null = true}),
       gate::optional("state", &Writing::state, "", {.choices = {"open", "closed"}}),
       gate::optional("state_reason", &Writing::state_reason, "With state closed",
                      {.choices = {"completed", "not_planned", "duplicate"}}),
       gate::optional("duplicate_of", &Writing::duplicate_of,
                      "Issue number, for state_reason duplicate", a_number),
       gate::list_of(
           "issue_fields", &Writing::issue_fields,
           "See list_issue_fields. Each takes one of value (dates as YYYY-MM-DD), "
           "field_option_name and delete",
           {gate::required("field_name", &FieldChange::field_name, "", {.form = Form::phrase}),
            gate::optional("value", &FieldChange::value, "", {.form = Form::prose}),
            gate::optional("field_option_name", &FieldChange::field_option_name, ""),
            gate::optional("delete", &FieldChange::deletes, "")})},
      {},
      {{"create", issues::prepare_creation, issues::create, {}, {"title"}, inverses::new_issue},
       {"update", issues::prepare_update, issues::update, {}, {"issue_number"}, inverses::edit}});
}

}  // namespace hubward::tools::issue_write
