// The operations of issue_write, sub_issue_write and add_issue_comment, as one tool each.
#include "tools/api/granular.hpp"

#include "tools/issues/comments.hpp"
#include "tools/issues/search.hpp"
#include "tools/issues/sub_issues.hpp"
#include "tools/issues/write.hpp"

namespace hubward::tools {
namespace {

using issues::CommentArgs;
using issues::SubIssueArgs;
using issues::WriteArgs;

/// Binds a list in which each element is a name, or an object with the name at `key` and `Reasons`.
api::Binding<WriteArgs> list_with_reasons(std::string_view name, std::string_view key) {
  api::Binding<WriteArgs> binding =
      api::list_of(name, &WriteArgs::choices, "Replaces all, so include those to keep; [] clears",
                   {api::required(key, &issues::Choice::name, "", {.format = StringFormat::phrase}),
                    issues::rationale(), issues::confidence(), issues::is_suggestion()},
                   {.accepts_shorthand = true});
  binding.parameter.required = true;
  return binding;
}

api::Binding<SubIssueArgs> sub_issue_id() {
  return api::required("sub_issue_id", &SubIssueArgs::sub_issue_id,
                       "Its id, which issue_read gives; not its number", positive_int);
}

}  // namespace

namespace create_issue {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("create_issue", "File an issue", api::Mutability::adds,
                           "Create an issue. Search for a duplicate first."),
      {owner(), repo(), granular::prose("title", &WriteArgs::title),
       api::optional("body", &WriteArgs::body, "", {.format = StringFormat::prose})},
      issues::prepare_creation, issues::create, inverses::new_issue);
}
}  // namespace create_issue

namespace update_issue_title {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_title", "Retitle an issue", api::Mutability::changes,
                           "Change an issue's title."),
      {owner(), repo(), issues::issue_number(), granular::prose("title", &WriteArgs::title)},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_title

namespace update_issue_body {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_body", "Rewrite an issue", api::Mutability::changes,
                           "Replace an issue's body."),
      {owner(), repo(), issues::issue_number(), granular::prose("body", &WriteArgs::body)},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_body

namespace update_issue_assignees {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_assignees", "Assign an issue", api::Mutability::changes,
                           "Set the assignees of an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), list_with_reasons("assignees", "login")},
      issues::prepare_assignees, issues::update, inverses::edit);
}
}  // namespace update_issue_assignees

namespace update_issue_labels {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_labels", "Label an issue", api::Mutability::changes,
                           "Set the labels of an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), list_with_reasons("labels", "name")},
      issues::prepare_labels, issues::update, inverses::edit);
}
}  // namespace update_issue_labels

namespace update_issue_milestone {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_milestone", "Set an issue's milestone",
                           api::Mutability::changes,
                           "Put an issue or a pull request into a milestone."),
      {owner(), repo(), issues::issue_number(),
       api::required("milestone", &WriteArgs::milestone, "Its number", positive_int)},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_milestone

namespace update_issue_type {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_type", "Set an issue's type", api::Mutability::changes,
                           "Set or clear an issue's type."),
      {owner(), repo(), issues::issue_number(),
       api::required("issue_type", &WriteArgs::type, "From list_issue_types; null clears",
                     {.min_length = 1, .nullable = true}),
       issues::rationale(), issues::confidence(), issues::is_suggestion()},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_type

namespace update_issue_state {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("update_issue_state", "Close or reopen an issue",
                           api::Mutability::changes, "Close or reopen an issue."),
      {owner(), repo(), issues::issue_number(),
       api::required("state", &WriteArgs::state, "", {.choices = {"open", "closed"}}),
       api::optional("state_reason", &WriteArgs::state_reason, "With state closed",
                     {.choices = {"completed", "not_planned", "duplicate"}}),
       api::optional("duplicate_of", &WriteArgs::duplicate_of,
                     "Issue number, for state_reason duplicate", positive_int),
       issues::rationale(), issues::confidence(), issues::is_suggestion()},
      issues::prepare_update, issues::update, inverses::edit);
}
}  // namespace update_issue_state

namespace add_sub_issue {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("add_sub_issue", "Add a sub-issue", api::Mutability::changes,
                           "Make one issue a sub-issue of another.",
                           issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       api::optional("replace_parent", &SubIssueArgs::replace_parent,
                     "Take it from another parent")},
      issues::prepare_link, issues::add_child, inverses::link);
}
}  // namespace add_sub_issue

namespace remove_sub_issue {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("remove_sub_issue", "Remove a sub-issue", api::Mutability::changes,
                           "Unlink a sub-issue from its parent.", issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id()}, issues::prepare_link,
      issues::remove_child, inverses::link);
}
}  // namespace remove_sub_issue

namespace reprioritize_sub_issue {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("reprioritize_sub_issue", "Move a sub-issue", api::Mutability::changes,
                           "Move a sub-issue after or before another of the same parent.",
                           issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       api::optional("after_id", &SubIssueArgs::after_id, "", positive_int),
       api::optional("before_id", &SubIssueArgs::before_id, "", positive_int)},
      issues::prepare_move, issues::move_child, inverses::sub_issue_order);
}
}  // namespace reprioritize_sub_issue

namespace add_issue_reaction {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("add_issue_reaction", "React to an issue", api::Mutability::adds,
                           "React to an issue or a pull request."),
      {owner(), repo(), issues::issue_number(), granular::reaction(&CommentArgs::reaction)},
      issues::prepare_comment, issues::comment_or_react, inverses::reaction);
}
}  // namespace add_issue_reaction

namespace add_issue_comment_reaction {
api::Tool tool() {
  return api::declare(
      granular::issue_tool("add_issue_comment_reaction", "React to a comment",
                           api::Mutability::adds,
                           "React to a comment on an issue, or in a pull request's conversation."),
      {owner(), repo(), api::required("comment_id", &CommentArgs::comment_id, "", positive_int),
       granular::reaction(&CommentArgs::reaction)},
      repo_action<Effect::react, CommentArgs>, issues::comment_or_react, inverses::reaction);
}
}  // namespace add_issue_comment_reaction

}  // namespace hubward::tools
