#include "protocols/github/documents.hpp"

namespace hubward::github {
namespace {

constexpr std::string_view to_draft = R"(
mutation($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) { pullRequest { id } } })";
constexpr std::string_view to_ready = R"(
mutation($id: ID!) {
  markPullRequestReadyForReview(input: {pullRequestId: $id}) { pullRequest { id } }
})";
constexpr std::string_view delete_mutation = R"(
mutation($id: ID!) {
  deletePullRequestReview(input: {pullRequestReviewId: $id}) { pullRequestReview { id } }
})";
constexpr std::string_view resolve_mutation = R"(
mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } })";
constexpr std::string_view unresolve_mutation = R"(
mutation($id: ID!) { unresolveReviewThread(input: {threadId: $id}) { thread { id } } })";
constexpr std::string_view reasoned_resolve_mutation = R"(
mutation($id: ID!, $reason: PullRequestReviewThreadResolutionReason!) {
  resolveReviewThread(input: {threadId: $id, resolutionReason: $reason}) { thread { id } }
})";

constexpr std::string_view minimize_mutation = R"(
mutation($id: ID!, $classifier: ReportedContentClassifiers!) {
  done: minimizeComment(input: {subjectId: $id, classifier: $classifier}) {
    comment: minimizedComment { isMinimized minimizedReason }
  }
})";
constexpr std::string_view unminimize_mutation = R"(
mutation($id: ID!) {
  done: unminimizeComment(input: {subjectId: $id}) {
    comment: unminimizedComment { isMinimized minimizedReason }
  }
})";

}  // namespace

Result<Json> set_draft(const Json& pull, bool is_draft, const Api& api) {
  return api.graphql({is_draft ? to_draft : to_ready, {{"id", string_at(pull, "node_id")}}});
}

Result<Json> discard_review(std::string_view id, const Api& api) {
  return api.graphql({delete_mutation, {{"id", id}}});
}

Result<Json> set_resolved(std::string_view id, bool is_resolved, const Api& api,
                          std::string_view reason) {
  if (!reason.empty())
    return api.graphql({reasoned_resolve_mutation, {{"id", id}, {"reason", reason}}});
  return api.graphql({is_resolved ? resolve_mutation : unresolve_mutation, {{"id", id}}});
}

Result<Json> set_minimized(std::string_view id, std::string_view classifier, const Api& api) {
  const Json reply =
      TRY(classifier.empty()
              ? api.graphql({unminimize_mutation, {{"id", id}}})
              : api.graphql({minimize_mutation, {{"id", id}, {"classifier", classifier}}}));
  return member(reply, "done/comment");
}

std::string with_status_update(std::string_view document) {
  return std::string(document) + R"(
fragment update on ProjectV2StatusUpdate {
  id body status createdAt startDate targetDate creator { login }
})";
}

std::string with_view(std::string_view document) {
  return std::string(document) + R"(
fragment view on ProjectV2View {
  id number name layout filter
  configuration { visibleFields(first: 100) { nodes { ... on ProjectV2FieldCommon { id databaseId } } } }
})";
}

}  // namespace hubward::github
