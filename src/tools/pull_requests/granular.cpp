// What the combined tools on pull requests and reviews do, as one tool for each change.
#include "tools/common/granular.hpp"

#include "tools/pull_requests/editing.hpp"
#include "tools/pull_requests/remarking.hpp"
#include "tools/pull_requests/replying.hpp"

namespace hubward::tools {
namespace {

using pulls::Editing;
using pulls::Replying;
using pulls::Reviewing;

Result<gate::Reply> turn_draft(const Editing& arguments, const gate::Context& context) {
  TRY(pulls::edit(arguments, context));
  return gate::Reply{.data = arguments.draft == true ? "pull request converted to draft"
                                                     : "pull request marked as ready for review"};
}

}  // namespace

namespace update_pull_request_title {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("update_pull_request_title", "Retitle a pull request",
                         gate::Nature::changes, "Change a pull request's title."),
      {owner(), repo(), pulls::pull_number(), granular::prose("title", &Editing::title)},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}
}  // namespace update_pull_request_title

namespace update_pull_request_body {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("update_pull_request_body", "Rewrite a pull request",
                         gate::Nature::changes, "Replace a pull request's description."),
      {owner(), repo(), pulls::pull_number(),
       gate::required("body", &Editing::body, "", {.form = Form::prose})},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}
}  // namespace update_pull_request_body

namespace update_pull_request_state {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("update_pull_request_state", "Close or reopen a pull request",
                         gate::Nature::changes,
                         "Close a pull request without merging it, or reopen it."),
      {owner(), repo(), pulls::pull_number(),
       gate::required("state", &Editing::state, "", {.choices = {"open", "closed"}})},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}
}  // namespace update_pull_request_state

namespace update_pull_request_draft_state {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("update_pull_request_draft_state", "Mark as draft or ready",
                         gate::Nature::changes,
                         "Turn a pull request into a draft, or mark it ready for review."),
      {owner(), repo(), pulls::pull_number(), gate::required("draft", &Editing::draft, "")},
      pulls::prepare_edit, turn_draft, inverses::edit);
}
}  // namespace update_pull_request_draft_state

namespace request_pull_request_reviewers {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("request_pull_request_reviewers", "Request reviewers", gate::Nature::adds,
                         "Ask people or teams to review a pull request."),
      {owner(), repo(), pulls::pull_number(),
       gate::required("reviewers", &pulls::Reviewers::reviewers, "Logins or org/team, to add",
                      {.form = Form::phrase, .fewest_items = 1})},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}
}  // namespace request_pull_request_reviewers

namespace create_pull_request_review {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("create_pull_request_review", "Review a pull request", gate::Nature::adds,
                         "Review a pull request. With event, it is submitted at once. Without, it "
                         "stays pending, for add_pull_request_review_comment."),
      {owner(), repo(), pulls::pull_number(),
       gate::optional("body", &Reviewing::body, "", {.form = Form::prose}),
       gate::optional("event", &Reviewing::event, "",
                      {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}}),
       gate::optional("commitID", &Reviewing::commit, "SHA", {.form = Form::sha})},
      pulls::prepare_review, pulls::create_review, inverses::review);
}
}  // namespace create_pull_request_review

namespace submit_pending_pull_request_review {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("submit_pending_pull_request_review", "Submit a pending review",
                         gate::Nature::changes, "Submit your pending review of a pull request."),
      {owner(), repo(), pulls::pull_number(),
       gate::optional("body", &Reviewing::body, "", {.form = Form::prose}),
       gate::required("event", &Reviewing::event, "",
                      {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}})},
      pulls::prepare_submission, pulls::submit_review, inverses::submission);
}
}  // namespace submit_pending_pull_request_review

namespace delete_pending_pull_request_review {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("delete_pending_pull_request_review", "Discard a pending review",
                         gate::Nature::changes,
                         "Discard your pending review of a pull request, with its comments."),
      {owner(), repo(), pulls::pull_number()}, pulls::prepare_deletion, pulls::delete_review,
      inverses::review_deletion);
}
}  // namespace delete_pending_pull_request_review

namespace add_pull_request_review_comment {
gate::Tool tool() {
  return gate::declare(granular::of_pulls("add_pull_request_review_comment",
                                          "Comment in a pending review", gate::Nature::adds,
                                          "Comment on a file or on lines in the diff, in your "
                                          "pending review (create_pull_request_review)."),
                       pulls::remark_parameters(), pulls::prepare_remark, pulls::remark,
                       inverses::remark);
}
}  // namespace add_pull_request_review_comment

namespace resolve_review_thread {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("resolve_review_thread", "Resolve a review thread", gate::Nature::changes,
                         "Mark a review thread as resolved."),
      {gate::required("threadID", &Reviewing::thread_id, "PRRT_… from get_review_comments",
                      {.form = Form::phrase})},
      pulls::prepare_any_thread, pulls::resolve_thread, inverses::resolution);
}
}  // namespace resolve_review_thread

namespace unresolve_review_thread {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("unresolve_review_thread", "Reopen a review thread", gate::Nature::changes,
                         "Mark a review thread as not resolved."),
      {gate::required("threadID", &Reviewing::thread_id, "PRRT_… from get_review_comments",
                      {.form = Form::phrase})},
      pulls::prepare_any_thread, pulls::unresolve_thread, inverses::resolution);
}
}  // namespace unresolve_review_thread

namespace add_pull_request_review_comment_reaction {
gate::Tool tool() {
  return gate::declare(
      granular::of_pulls("add_pull_request_review_comment_reaction", "React to a review comment",
                         gate::Nature::adds,
                         "React to a review comment, by its numeric id from get_review_comments."),
      {owner(), repo(), gate::required("comment_id", &Replying::comment_id, "", a_number),
       granular::reaction(&Replying::reaction)},
      pulls::prepare_reply, pulls::reply_or_react, inverses::reaction);
}
}  // namespace add_pull_request_review_comment_reaction

}  // namespace hubward::tools
