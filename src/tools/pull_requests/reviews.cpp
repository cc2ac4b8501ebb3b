#include "tools/pull_requests/reviews.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/github/documents.hpp"

namespace hubward::tools::pulls {
namespace {

constexpr std::string_view pending_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviews(states: [PENDING], first: 100) { nodes { id viewerDidAuthor } }
  } }
})";

constexpr std::string_view thread_query = R"(
query($owner: String!, $repo: String!, $number: Int!, $id: ID!) {
  repository(owner: $owner, name: $repo) { nameWithOwner pullRequest(number: $number) { id } }
  node(id: $id) { ... on PullRequestReviewThread { pullRequest { id } } }
})";

constexpr std::string_view thread_repo_query = R"(
query($id: ID!) {
  nodes(ids: [$id]) { ... on PullRequestReviewThread { repository { nameWithOwner } } }
})";

constexpr std::string_view submit_mutation = R"(
mutation($input: SubmitPullRequestReviewInput!) {
  submitPullRequestReview(input: $input) { pullRequestReview { id } }
})";

void record_submission(const ReviewArgs& args, std::string_view id, const api::Context& context) {
  if (args.event == "COMMENT") {
    context.write_recorder.add_caveat(
        "A review that only comments can be neither deleted nor dismissed.");
    return;
  }
  context.write_recorder.record_creation(
      undo::resources::submitted_review, args.address({{"node", id}}),
      {{"state", args.event == "APPROVE" ? "APPROVED" : "CHANGES_REQUESTED"}});
}

Result<Json> set_thread_resolved(const ReviewArgs& args, bool is_resolved,
                                 const api::Context& context) {
  return context.write_recorder.record_edit({.kind = undo::resources::thread,
                                             .address = args.address({{"node", args.thread_id}}),
                                             .fields = {"resolution"},
                                             .new_state = Json{{"resolution", is_resolved}}},
                                            [&] {
                                              return github::set_resolved(
                                                  args.thread_id, is_resolved, context.github,
                                                  is_resolved ? args.resolution_reason : "");
                                            });
}

}  // namespace

api::Binding<ReviewArgs> resolution_reason() {
  api::Binding<ReviewArgs> binding = api::optional(
      "resolutionReason", &ReviewArgs::resolution_reason, "For a thread of Copilot's review",
      {.choices = {"ADDRESSED", "WONT_FIX", "INVALID"}});
  binding.parameter.feature = "thread_resolution_reason";
  return binding;
}

Result<std::string> find_pending_review(const PullArgs& pull, const api::Context& context) {
  const Json response = TRY(context.github.graphql({pending_query, pull.variables()}));
  for (const Json& review : member(response, "repository/pullRequest/reviews/nodes")) {
    if (member(review, "viewerDidAuthor") == true) return std::string(string_at(review, "id"));
  }
  return fail(ErrorKind::not_found, fmt::format("you have no pending review of #{}", pull.number),
              "To start one, create a review with no event.");
}

Result<policy::Actions> prepare_review(ReviewArgs& args, const api::Context& context) {
  return args.event == "APPROVE" ? repo_action<Effect::approve>(args, context)
                                 : repo_action<Effect::review>(args, context);
}

Result<api::Reply> create_review(const ReviewArgs& args, const api::Context& context) {
  Result<Json> review = context.github.post(
      args.pull_route() / "reviews",
      without_blanks({{"body", args.body}, {"event", args.event}, {"commit_id", args.commit}}));
  if (review && args.event.empty()) {
    context.write_recorder.record_creation(undo::resources::pending_review,
                                           args.address({{"node", member(*review, "node_id")}}),
                                           *review);
    return api::Reply{.data = "pending pull request created"};
  }
  if (review) {
    record_submission(args, string_at(*review, "node_id"), context);
    return api::Reply{.data = "pull request review submitted successfully"};
  }
  if (contains(review.error().cause, "pending review")) {
    review.error().next_step = "Add to your pending review, or submit or delete it.";
  }
  return fail(review.error());
}

Result<policy::Actions> prepare_submission(ReviewArgs& args, const api::Context& context) {
  args.pending_id = TRY(find_pending_review(args, context));
  return prepare_review(args, context);
}

Result<api::Reply> submit_review(const ReviewArgs& args, const api::Context& context) {
  const Json input = without_blanks(
      {{"pullRequestReviewId", args.pending_id}, {"event", args.event}, {"body", args.body}});
  TRY(context.github.graphql({submit_mutation, {{"input", input}}}));
  record_submission(args, args.pending_id, context);
  return api::Reply{.data = "pending pull request review successfully submitted"};
}

Result<policy::Actions> prepare_deletion(ReviewArgs& args, const api::Context& context) {
  args.pending_id = TRY(find_pending_review(args, context));
  return repo_action<Effect::review>(args, context);
}

Result<api::Reply> delete_review(const ReviewArgs& args, const api::Context& context) {
  TRY(github::discard_review(args.pending_id, context.github));
  return api::Reply{.data = "pending pull request review successfully deleted"};
}

Result<policy::Actions> prepare_thread(ReviewArgs& args, const api::Context& context) {
  Json variables = args.variables();
  variables["id"] = args.thread_id;
  const Json response = TRY(context.github.graphql({thread_query, std::move(variables)}));
  const std::string_view parent = string_at(response, "node/pullRequest/id");
  if (parent.empty() || parent != string_at(response, "repository/pullRequest/id")) {
    return fail(ErrorKind::refused,
                fmt::format("threadId is not a thread of {}#{}", args.full_name(), args.number),
                "Take a thread's id from pull_request_read's get_review_comments.");
  }
  return policy::Actions{
      {.effect = Effect::review,
       .repository = std::string(string_at(response, "repository/nameWithOwner"))}};
}

Result<policy::Actions> prepare_thread_by_id(ReviewArgs& args, const api::Context& context) {
  const Json response = TRY(context.github.graphql({thread_repo_query, {{"id", args.thread_id}}}));
  for (const Json& thread : member(response, "nodes")) {
    std::string_view parent = string_at(thread, "repository/nameWithOwner");
    if (parent.empty()) continue;
    args.owner = take_until(parent, '/');
    args.repo = parent;
    return repo_action<Effect::review>(args, context);
  }
  return fail(ErrorKind::not_found, "threadID is not a review thread",
              "Take a thread's id from pull_request_read's get_review_comments.");
}

Result<api::Reply> resolve_thread(const ReviewArgs& args, const api::Context& context) {
  TRY(set_thread_resolved(args, true, context));
  return api::Reply{.data = "review thread resolved successfully"};
}

Result<api::Reply> unresolve_thread(const ReviewArgs& args, const api::Context& context) {
  TRY(set_thread_resolved(args, false, context));
  return api::Reply{.data = "review thread unresolved successfully"};
}

}  // namespace hubward::tools::pulls
