// The operations of the combined pull request and review tools, as one tool each.
#include "tools/api/granular.hpp"

#include "tools/issues/comments.hpp"
#include "tools/pull_requests/edit.hpp"
#include "tools/pull_requests/replies.hpp"
#include "tools/pull_requests/review_comments.hpp"

namespace hubward::tools {
namespace {

using pulls::EditArgs;
using pulls::ReplyArgs;
using pulls::ReviewArgs;

/// Declares a tool that takes a pull request and `changes`, and updates the pull request.
api::Tool pull_update_tool(std::string_view name, std::string_view title,
                           std::string_view description, api::Bindings<EditArgs> changes,
                           api::Run<EditArgs> run = pulls::edit,
                           api::Prepare<EditArgs> prepare = pulls::prepare_edit) {
  changes.insert(changes.begin(), {owner(), repo(), pulls::pull_number()});
  return api::declare(granular::pull_tool(name, title, api::Mutability::changes, description),
                      std::move(changes), std::move(prepare), run, inverses::edit);
}

Result<api::Reply> set_draft_state(const EditArgs& args, const api::Context& context) {
  TRY(pulls::edit(args, context));
  return api::Reply{.data = args.draft == true ? "pull request converted to draft"
                                               : "pull request marked as ready for review"};
}

}  // namespace

api::Tool update_pull_request_title::tool() {
  return pull_update_tool("update_pull_request_title", "Retitle a pull request",
                          "Change a pull request's title.",
                          {granular::prose("title", &EditArgs::title)});
}

api::Tool update_pull_request_body::tool() {
  return pull_update_tool(
      "update_pull_request_body", "Rewrite a pull request", "Replace a pull request's description.",
      {api::required("body", &EditArgs::body, "", {.format = StringFormat::prose})}, pulls::edit,
      pulls::prepare_body);
}

api::Tool update_pull_request_state::tool() {
  return pull_update_tool(
      "update_pull_request_state", "Close or reopen a pull request",
      "Close a pull request without merging it, or reopen it.",
      {api::required("state", &EditArgs::state, "", {.choices = {"open", "closed"}})});
}

api::Tool update_pull_request_draft_state::tool() {
  return pull_update_tool("update_pull_request_draft_state", "Mark as draft or ready",
                          "Turn a pull request into a draft, or mark it ready for review.",
                          {api::required("draft", &EditArgs::draft, "")}, set_draft_state);
}

api::Tool request_pull_request_reviewers::tool() {
  return api::declare(
      granular::pull_tool("request_pull_request_reviewers", "Request reviewers",
                          api::Mutability::adds, "Ask people or teams to review a pull request."),
      {owner(), repo(), pulls::pull_number(),
       api::required("reviewers", &pulls::Reviewers::reviewers, "Logins or org/team, to add",
                     {.format = StringFormat::phrase, .min_items = 1})},
      pulls::prepare_edit, pulls::edit, inverses::edit);
}

api::Tool create_pull_request_review::tool() {
  return api::declare(
      granular::pull_tool("create_pull_request_review", "Review a pull request",
                          api::Mutability::adds,
                          "Review a pull request. With event, it is submitted at once. Without, it "
                          "stays pending, for add_pull_request_review_comment."),
      {owner(), repo(), pulls::pull_number(),
       api::optional("body", &ReviewArgs::body, "", {.format = StringFormat::prose}),
       api::optional("event", &ReviewArgs::event, "",
                     {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}}),
       api::optional("commitID", &ReviewArgs::commit, "SHA", {.format = StringFormat::sha})},
      pulls::prepare_review, pulls::create_review, inverses::review);
}

api::Tool submit_pending_pull_request_review::tool() {
  return api::declare(
      granular::pull_tool("submit_pending_pull_request_review", "Submit a pending review",
                          api::Mutability::changes,
                          "Submit your pending review of a pull request."),
      {owner(), repo(), pulls::pull_number(),
       api::optional("body", &ReviewArgs::body, "", {.format = StringFormat::prose}),
       api::required("event", &ReviewArgs::event, "",
                     {.choices = {"APPROVE", "REQUEST_CHANGES", "COMMENT"}})},
      pulls::prepare_submission, pulls::submit_review, inverses::submission);
}

api::Tool delete_pending_pull_request_review::tool() {
  return api::declare(
      granular::pull_tool("delete_pending_pull_request_review", "Discard a pending review",
                          api::Mutability::changes,
                          "Discard your pending review of a pull request, with its comments."),
      {owner(), repo(), pulls::pull_number()}, pulls::prepare_deletion, pulls::delete_review,
      inverses::review_deletion);
}

api::Tool add_pull_request_review_comment::tool() {
  return pulls::review_comment_tool(granular::pull_tool(
      "add_pull_request_review_comment", "Comment in a pending review", api::Mutability::adds,
      "Comment on a file or on lines in the diff, in your pending review "
      "(create_pull_request_review)."));
}

api::Tool resolve_review_thread::tool() {
  return api::declare(
      granular::pull_tool("resolve_review_thread", "Resolve a review thread",
                          api::Mutability::changes, "Mark a review thread as resolved."),
      {api::required("threadID", &ReviewArgs::thread_id, "PRRT_… from get_review_comments",
                     {.format = StringFormat::phrase}),
       pulls::resolution_reason()},
      pulls::prepare_thread_by_id, pulls::resolve_thread, inverses::resolution);
}

api::Tool unresolve_review_thread::tool() {
  return api::declare(
      granular::pull_tool("unresolve_review_thread", "Reopen a review thread",
                          api::Mutability::changes, "Mark a review thread as not resolved."),
      {api::required("threadID", &ReviewArgs::thread_id, "PRRT_… from get_review_comments",
                     {.format = StringFormat::phrase})},
      pulls::prepare_thread_by_id, pulls::unresolve_thread, inverses::resolution);
}

api::Tool add_pull_request_review_comment_reaction::tool() {
  return api::declare(
      granular::pull_tool("add_pull_request_review_comment_reaction", "React to a review comment",
                          api::Mutability::adds,
                          "React to a review comment, by its numeric id from get_review_comments."),
      {owner(), repo(), api::required("comment_id", &ReplyArgs::comment_id, "", positive_int),
       api::required("content", &ReplyArgs::reaction, "", issues::reaction_limits())},
      pulls::prepare_reply, pulls::reply_or_react, inverses::reaction);
}

}  // namespace hubward::tools
