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

/// Declares a tool that takes an issue and `changes`, and updates the issue.
api::Tool issue_update_tool(std::string_view name, std::string_view title,
                            std::string_view description, api::Bindings<WriteArgs> changes,
                            api::Prepare<WriteArgs> prepare = issues::prepare_update) {
  changes.insert(changes.begin(), {owner(), repo(), issues::issue_number()});
  return api::declare(granular::issue_tool(name, title, api::Mutability::changes, description),
                      std::move(changes), std::move(prepare), issues::update, inverses::edit);
}

/// Binds a list in which each element is a name, or an object with the name at `key` and `Reasons`.
api::Binding<WriteArgs> list_with_reasons(std::string_view name, std::string_view key) {
  return api::required(
      api::list_of(name, &WriteArgs::choices, "Replaces all, so include those to keep; [] clears",
                   {api::required(key, &issues::Choice::name, "", {.format = StringFormat::phrase}),
                    issues::rationale(), issues::confidence(), issues::is_suggestion()},
                   {.accepts_shorthand = true}));
}

api::Binding<SubIssueArgs> sub_issue_id() {
  return api::required("sub_issue_id", &SubIssueArgs::sub_issue_id,
                       "Its id, which issue_read gives; not its number", positive_int);
}

}  // namespace

api::Tool create_issue::tool() {
  return api::declare(
      granular::issue_tool("create_issue", "File an issue", api::Mutability::adds,
                           "Create an issue. Search for a duplicate first."),
      issues::with_parent(
          {owner(), repo(), granular::prose("title", &WriteArgs::title),
           api::optional("body", &WriteArgs::body, "", {.format = StringFormat::prose})}),
      issues::prepare_creation, issues::create, inverses::new_issue);
}

api::Tool update_issue_title::tool() {
  return issue_update_tool("update_issue_title", "Retitle an issue", "Change an issue's title.",
                           {granular::prose("title", &WriteArgs::title)});
}

api::Tool update_issue_body::tool() {
  return issue_update_tool("update_issue_body", "Rewrite an issue", "Replace an issue's body.",
                           {granular::prose("body", &WriteArgs::body)});
}

api::Tool update_issue_assignees::tool() {
  return issue_update_tool("update_issue_assignees", "Assign an issue",
                           "Set the assignees of an issue or a pull request.",
                           {list_with_reasons("assignees", "login")}, issues::prepare_assignees);
}

api::Tool update_issue_labels::tool() {
  return issue_update_tool("update_issue_labels", "Label an issue",
                           "Set the labels of an issue or a pull request.",
                           {list_with_reasons("labels", "name")}, issues::prepare_labels);
}

api::Tool update_issue_milestone::tool() {
  return issue_update_tool(
      "update_issue_milestone", "Set an issue's milestone",
      "Put an issue or a pull request into a milestone.",
      {api::required("milestone", &WriteArgs::milestone, "Its number", positive_int)});
}

api::Tool update_issue_type::tool() {
  return issue_update_tool("update_issue_type", "Set an issue's type",
                           "Set or clear an issue's type.",
                           {api::required("issue_type", &WriteArgs::type,
                                          "From list_issue_types; \"\" clears", {.nullable = true}),
                            issues::rationale(), issues::confidence(), issues::is_suggestion()});
}

api::Tool update_issue_state::tool() {
  return issue_update_tool(
      "update_issue_state", "Close or reopen an issue", "Close or reopen an issue.",
      {api::required("state", &WriteArgs::state, "", {.choices = {"open", "closed"}}),
       api::optional("state_reason", &WriteArgs::state_reason, "With state closed",
                     {.choices = {"completed", "not_planned", "duplicate"}}),
       api::optional("duplicate_of", &WriteArgs::duplicate_of,
                     "Issue number, for state_reason duplicate", positive_int),
       issues::rationale(), issues::confidence(), issues::is_suggestion()});
}

api::Tool add_sub_issue::tool() {
  return api::declare(
      granular::issue_tool("add_sub_issue", "Add a sub-issue", api::Mutability::changes,
                           "Make one issue a sub-issue of another.",
                           issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       api::optional("replace_parent", &SubIssueArgs::replace_parent,
                     "Take it from another parent")},
      issues::prepare_link, issues::add_child, inverses::link);
}

api::Tool remove_sub_issue::tool() {
  return api::declare(
      granular::issue_tool("remove_sub_issue", "Remove a sub-issue", api::Mutability::changes,
                           "Unlink a sub-issue from its parent.", issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id()}, issues::prepare_link,
      issues::remove_child, inverses::link);
}

api::Tool reprioritize_sub_issue::tool() {
  return api::declare(
      granular::issue_tool("reprioritize_sub_issue", "Move a sub-issue", api::Mutability::changes,
                           "Move a sub-issue after or before another of the same parent.",
                           issues::summary_shape().items()),
      {owner(), repo(), issues::issue_number("The parent"), sub_issue_id(),
       api::optional("after_id", &SubIssueArgs::after_id, "", positive_int),
       api::optional("before_id", &SubIssueArgs::before_id, "", positive_int)},
      issues::prepare_move, issues::move_child, inverses::sub_issue_order);
}

api::Tool add_issue_reaction::tool() {
  return api::declare(
      granular::issue_tool("add_issue_reaction", "React to an issue", api::Mutability::adds,
                           "React to an issue or a pull request."),
      {owner(), repo(), issues::issue_number(),
       api::required("content", &CommentArgs::reaction, "", issues::reaction_limits())},
      issues::prepare_comment, issues::comment_or_react, inverses::reaction);
}

api::Tool add_issue_comment_reaction::tool() {
  return api::declare(
      granular::issue_tool("add_issue_comment_reaction", "React to a comment",
                           api::Mutability::adds,
                           "React to a comment on an issue, or in a pull request's conversation."),
      {owner(), repo(), api::required("comment_id", &CommentArgs::comment_id, "", positive_int),
       api::required("content", &CommentArgs::reaction, "", issues::reaction_limits())},
      repo_action<Effect::react, CommentArgs>, issues::comment_or_react, inverses::reaction);
}

}  // namespace hubward::tools
