#include "tools/pull_requests/reviewing.hpp"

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

constexpr std::string_view thread_home_query = R"(
query($id: ID!) {
  nodes(ids: [$id]) { ... on PullRequestReviewThread { repository { nameWithOwner } } }
})";

constexpr std::string_view submit_mutation = R"(
mutation($input: SubmitPullRequestReviewInput!) {
  submitPullRequestReview(input: $input) { pullRequestReview { id } }
})";

void note_submission(const ReviewArgs& arguments, std::string_view id,
                     const api::Context& context) {
  if (arguments.event == "COMMENT") {
    context.trail.leave("A review that only comments can be neither deleted nor dismissed.");
    return;
  }
  context.trail.made(undo::resources::verdict, arguments.address({{"node", id}}),
                     {{"state", arguments.event == "APPROVE" ? "APPROVED" : "CHANGES_REQUESTED"}});
}

Result<Json> turn_thread(const ReviewArgs& arguments, bool is_resolved,
                         const api::Context& context) {
  return context.trail.follow(
      {.kind = undo::resources::thread,
       .address = arguments.address({{"node", arguments.thread_id}}),
       .fields = {"resolution"},
       .outcome = Json{{"resolution", is_resolved}}},
      [&] { return github::set_resolved(arguments.thread_id, is_resolved, context.github); });
}

}  // namespace

Result<std::string> find_pending_review(const OnPull& pull, const api::Context& context) {
  const Json answer = TRY(context.github.graphql({pending_query, pull.variables()}));
  for (const Json& review : member(answer, "repository/pullRequest/reviews/nodes")) {
    if (member(review, "viewerDidAuthor") == true) return std::string(string_at(review, "id"));
  }
  return fail(ErrorKind::not_found, fmt::format("you have no pending review of #{}", pull.number),
              "To start one, create a review with no event.");
}

Result<policy::Actions> prepare_review(ReviewArgs& arguments, const api::Context& context) {
  return arguments.event == "APPROVE" ? acts<Effect::approve>(arguments, context)
                                      : acts<Effect::review>(arguments, context);
}

Result<api::Reply> create_review(const ReviewArgs& arguments, const api::Context& context) {
  Result<Json> review = context.github.post(
      arguments.pull_route() / "reviews",
      without_blanks(
          {{"body", arguments.body}, {"event", arguments.event}, {"commit_id", arguments.commit}}));
  if (review && arguments.event.empty()) {
    context.trail.made(undo::resources::pending_review,
                       arguments.address({{"node", member(*review, "node_id")}}), *review);
    return api::Reply{.data = "pending pull request created"};
  }
  if (review) {
    note_submission(arguments, string_at(*review, "node_id"), context);
    return api::Reply{.data = "pull request review submitted successfully"};
  }
  if (contains(review.error().cause, "pending review")) {
    review.error().next_step = "Add to your pending review, or submit or delete it.";
  }
  return fail(review.error());
}

Result<policy::Actions> prepare_submission(ReviewArgs& arguments, const api::Context& context) {
  arguments.pending_id = TRY(find_pending_review(arguments, context));
  return prepare_review(arguments, context);
}

Result<api::Reply> submit_review(const ReviewArgs& arguments, const api::Context& context) {
  const Json input = without_blanks({{"pullRequestReviewId", arguments.pending_id},
                                     {"event", arguments.event},
                                     {"body", arguments.body}});
  TRY(context.github.graphql({submit_mutation, {{"input", input}}}));
  note_submission(arguments, arguments.pending_id, context);
  return api::Reply{.data = "pending pull request review successfully submitted"};
}

Result<policy::Actions> prepare_deletion(ReviewArgs& arguments, const api::Context& context) {
  arguments.pending_id = TRY(find_pending_review(arguments, context));
  return acts<Effect::review>(arguments, context);
}

Result<api::Reply> delete_review(const ReviewArgs& arguments, const api::Context& context) {
  TRY(github::discard_review(arguments.pending_id, context.github));
  return api::Reply{.data = "pending pull request review successfully deleted"};
}

Result<policy::Actions> prepare_thread(ReviewArgs& arguments, const api::Context& context) {
  Json variables = arguments.variables();
  variables["id"] = arguments.thread_id;
  const Json answer = TRY(context.github.graphql({thread_query, std::move(variables)}));
  const std::string_view home = string_at(answer, "node/pullRequest/id");
  if (home.empty() || home != string_at(answer, "repository/pullRequest/id")) {
    return fail(
        ErrorKind::refused,
        fmt::format("threadId is not a thread of {}#{}", arguments.full_name(), arguments.number),
        "Take a thread's id from pull_request_read's get_review_comments.");
  }
  return policy::Actions{
      {.effect = Effect::review,
       .repository = std::string(string_at(answer, "repository/nameWithOwner"))}};
}

Result<policy::Actions> prepare_any_thread(ReviewArgs& arguments, const api::Context& context) {
  const Json answer =
      TRY(context.github.graphql({thread_home_query, {{"id", arguments.thread_id}}}));
  for (const Json& thread : member(answer, "nodes")) {
    std::string_view home = string_at(thread, "repository/nameWithOwner");
    if (home.empty()) continue;
    arguments.owner = take_until(home, '/');
    arguments.repo = home;
    return acts<Effect::review>(arguments, context);
  }
  return fail(ErrorKind::not_found, "threadID is not a review thread",
              "Take a thread's id from pull_request_read's get_review_comments.");
}

Result<api::Reply> resolve_thread(const ReviewArgs& arguments, const api::Context& context) {
  TRY(turn_thread(arguments, true, context));
  return api::Reply{.data = "review thread resolved successfully"};
}

Result<api::Reply> unresolve_thread(const ReviewArgs& arguments, const api::Context& context) {
  TRY(turn_thread(arguments, false, context));
  return api::Reply{.data = "review thread unresolved successfully"};
}

}  // namespace hubward::tools::pulls
