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

}  // namespace

Result<Json> set_draft(const Json& pull, bool is_draft, const Api& api) {
  return api.graphql({is_draft ? to_draft : to_ready, {{"id", string_at(pull, "node_id")}}});
}

Result<Json> discard_review(std::string_view id, const Api& api) {
  return api.graphql({delete_mutation, {{"id", id}}});
}

Result<Json> set_resolved(std::string_view id, bool is_resolved, const Api& api) {
  return api.graphql({is_resolved ? resolve_mutation : unresolve_mutation, {{"id", id}}});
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
