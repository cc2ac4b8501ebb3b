// Reviews and their threads.
#include "protocols/github/documents.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view review_query = R"(
query($id: ID!) { node(id: $id) { ... on PullRequestReview { state body comments { totalCount } } } })";

constexpr std::string_view dismiss_review_mutation = R"(
mutation($id: ID!) {
  dismissPullRequestReview(input: {pullRequestReviewId: $id, message: "Taken back with hubward undo."}) {
    pullRequestReview { id }
  }
})";

constexpr std::string_view review_thread_query = R"(
query($id: ID!) { node(id: $id) { ... on PullRequestReviewThread {
  isResolved comments(first: 1) { totalCount nodes { id body } }
} } })";

constexpr std::string_view delete_review_comment_mutation = R"(
mutation($id: ID!) { deletePullRequestReviewComment(input: {id: $id}) { clientMutationId } })";

Result<Json> fetch_review(const Json& address, const Api& api) {
  return fetch_node(address, review_query, api);
}

Json first_comment_of(const Json& found) {
  const Json& comments = member(found, "comments/nodes");
  return comments.empty() ? Json() : comments.front();
}

Result<Json> restore_thread(const ResourceChange& change, const Json& found, const Api& api) {
  if (change.is_create_or_delete()) {
    return api.graphql(
        {delete_review_comment_mutation, {{"id", member(first_comment_of(found), "id")}}});
  }
  return github::set_resolved(string_at(change.address, "node"),
                              member(change.before, "resolution") == true, api);
}

}  // namespace

constexpr ResourceKind pending_review{
    .name = "pending-review",
    .describe =
        [](const Json& address) { return "the pending review of " + short_reference(address); },
    .fetch = fetch_review,
    .state_of =
        [](const Json& found) {
          if (string_at(found, "state") != "PENDING") return Json();
          return Json{{"body", text_or_null(found, "body")},
                      {"comment_count", number_at(found, "comments/totalCount")}};
        },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return github::discard_review(string_at(change.address, "node"), api);
        }};

constexpr ResourceKind submitted_review{
    .name = "verdict",
    .describe = [](const Json& address) { return "the review of " + short_reference(address); },
    .fetch = fetch_review,
    .state_of =
        [](const Json& found) {
          const std::string_view state = string_at(found, "state");
          return state == "DISMISSED" ? Json() : Json{{"state", state}};
        },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return run_on_node(change.address, dismiss_review_mutation, api);
        },
    .description = "dismiss {}"};

constexpr ResourceKind thread{
    .name = "review-thread",
    .describe =
        [](const Json& address) { return "the review thread in " + short_reference(address); },
    .fetch = [](const Json& address,
                const Api& api) { return fetch_node(address, review_thread_query, api); },
    .state_of =
        [](const Json& found) {
          return Json{{"body", member(first_comment_of(found), "body")},
                      {"comment_count", number_at(found, "comments/totalCount")},
                      {"resolution", member(found, "isResolved") == true}};
        },
    .restore = restore_thread};

}  // namespace hubward::undo::resources
