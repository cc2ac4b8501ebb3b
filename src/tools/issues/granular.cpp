// What issue_write, sub_issue_write and add_issue_comment do, as one tool for each change.
#include "tools/common/granular.hpp"

#include "tools/issues/commenting.hpp"
#include "tools/issues/hits.hpp"
#include "tools/issues/nesting.hpp"
#include "tools/issues/writing.hpp"

namespace hubward::tools {
namespace {

using issues::Commenting;
using issues::Nesting;
using issues::Writing;

/// A list of names, each of which may be an object that has it under `key`, with reasons.
gate::Binding<Writing> reasoned_list(std::string_view name, std::string_view key) {
  gate::Binding<Writing> binding =
      gate::list_of(name, &Writing::choices, "Replaces all, so include those to keep; [] clears",
                    {gate::required(key, &issues::Choice::name, "", {.form = Form::phrase}),
                     issues::rationale(), issues::confidence(), issues::is_suggestion()},
                    {.may_be_brief = true});
  binding.parameter.required = true;
  return binding;
}

gate::Binding<Nesting> sub_issue_id() {
  return gate::required("sub_issue_id", &Nesting::sub_issue_id,
                        "Its id, which issue_read gives; not its number", a_number);
}

}  // namespace

namespace create_issue {
gate::Tool tool() {
  return gate::declare(granular::of_issues("create_issue", "File an issue", gate::Nature::adds,
                                           "Create an issue. Search for a duplicate first."),
                       {owner(), repo(), granular::prose("title", &Writing::title),
                        gate::optional("body", &Writing::body, "", {.form = Form::prose})},
                       issues::prepare_creation, issues::create, inverses::new_issue);
}
}  // namespace create_issue

namespace update_issue_title {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_title", "Retitle an issue", gate::Nature::changes,
                          "Change an issue's title."),
      {owner(), repo(), issues::issue_number(), granular::prose("title", &Writing::title)},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_title

namespace update_issue_body {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_body", "Rewrite an issue", gate::Nature::changes,
                          "Replace an issue's body."),
      {owner(), repo(), issues::issue_number(), granular::prose("body", &Writing::body)},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_body

namespace update_issue_assignees {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_assignees", "Assign an issue", gate::Nature::changes,
                          "Set the assignees of an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), reasoned_list("assignees", "login")},
      issues::prepare_assignees, issues::update, inverses::edit);
}
}  // namespace update_issue_assignees

namespace update_issue_labels {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_labels", "Label an issue", gate::Nature::changes,
                          "Set the labels of an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), reasoned_list("labels", "name")},
      issues::prepare_labels, issues::update, inverses::edit);
}
}  // namespace update_issue_labels

namespace update_issue_milestone {
gate::Tool tool() {
  return gate::declare(granular::of_issues("update_issue_milestone", "Set an issue's milestone",
                                           gate::Nature::changes,
                                           "Put an issue or a pull request into a milestone."),
                       {owner(), repo(), issues::issue_number(),
                        gate::required("milestone", &Writing::milestone, "Its number", a_number)},
                       issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_milestone

namespace update_issue_type {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_type", "Set an issue's type", gate::Nature::changes,
                          "Set or clear an issue's type."),
      {owner(), repo(), issues::issue_number(),
       gate::required("issue_type", &Writing::type, "From list_issue_types; null clears",
                      {.shortest = 1, .may_be_null = true}),
       issues::rationale(), issues::confidence(), issues::is_suggestion()},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_type

namespace update_issue_state {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("update_issue_state", "Close or reopen an issue", gate::Nature::changes,
                          "Close or reopen an issue."),
      {owner(), repo(), issues::issue_number(),
       gate::required("state", &Writing::state, "", {.choices = {"open", "closed"}}),
       gate::optional("state_reason", &Writing::state_reason, "With state closed",
                      {.choices = {"completed", "not_planned", "duplicate"}}),
       gate::optional("duplicate_of", &Writing::duplicate_of,
                      "Issue number, for state_reason duplicate", a_number),
       issues::rationale(), issues::confidence(), issues::is_suggestion()},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_state

namespace add_sub_issue {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("add_sub_issue", "Add a sub-issue", gate::Nature::changes,
                          "Make one issue a sub-issue of another.", issues::hit().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       gate::optional("replace_parent", &Nesting::replace_parent, "Take it from another parent")},
      issues::prepare_link, issues::add_child, inverses::link);
}
}  // namespace add_sub_issue

namespace remove_sub_issue {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("remove_sub_issue", "Remove a sub-issue", gate::Nature::changes,
                          "Unlink a sub-issue from its parent.", issues::hit().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id()}, issues::prepare_link,
      issues::remove_child, inverses::link);
}
}  // namespace remove_sub_issue

namespace reprioritize_sub_issue {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("reprioritize_sub_issue", "Move a sub-issue", gate::Nature::changes,
                          "Move a sub-issue after or before another of the same parent.",
                          issues::hit().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       gate::optional("after_id", &Nesting::after_id, "", a_number),
       gate::optional("before_id", &Nesting::before_id, "", a_number)},
      issues::prepare_move, issues::move_child, inverses::order);
}
}  // namespace reprioritize_sub_issue

namespace add_issue_reaction {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("add_issue_reaction", "React to an issue", gate::Nature::adds,
                          "React to an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), granular::reaction(&Commenting::reaction)},
      issues::prepare_comment, issues::comment_or_react, inverses::reaction);
}
}  // namespace add_issue_reaction

namespace add_issue_comment_reaction {
gate::Tool tool() {
  return gate::declare(
      granular::of_issues("add_issue_comment_reaction", "React to a comment", gate::Nature::adds,
                          "React to a comment on an issue, or in a pull request's conversation."),
      {owner(), repo(), gate::required("comment_id", &Commenting::comment_id, "", a_number),
       granular::reaction(&Commenting::reaction)},
      acts<Effect::react, Commenting>, issues::comment_or_react, inverses::reaction);
}
}  // namespace add_issue_comment_reaction

}  // namespace hubward::tools
