// Comments and reactions, on issues, in reviews and in discussions.
#include "undo/github/resources/parts.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view discussion_comment_query = R"(
query($id: ID!) { node(id: $id) { ... on DiscussionComment {
  body isAnswer replies { totalCount }
} } })";

constexpr std::string_view discussion_comment_update = R"(
mutation($id: ID!, $body: String!) {
  updateDiscussionComment(input: {commentId: $id, body: $body}) { comment { id } }
})";

constexpr std::string_view discussion_comment_deletion = R"(
mutation($id: ID!) { deleteDiscussionComment(input: {id: $id}) { comment { id } } })";

constexpr std::string_view answer_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) { answer { id } } }
})";

constexpr std::string_view answer_marking = R"(
mutation($id: ID!) { markDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id } } })";

constexpr std::string_view answer_unmarking = R"(
mutation($id: ID!) { unmarkDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id } } })";

/// Returns the route of the comment, or of the issue if the address has no comment.
Route subject_route(const Json& address) {
  if (!address.contains("comment")) return issue_route(address);
  return repository_route(address) / string_at(address, "on") / "comments" /
         number_at(address, "comment");
}

Result<Json> fetch_reaction(const Json& address, const Api& api) {
  const Json all = TRY(whole_list(
      (subject_route(address) / "reactions").with("content", string_at(address, "content")), api));
  for (const Json& each : all) {
    if (member(each, "id") == member(address, "id")) return each;
  }
  return Json();
}

Result<Json> restore_discussion_comment(const ResourceChange& change, const Json& /*found*/,
                                        const Api& api) {
  if (change.is_whole()) return on_node(change.address, discussion_comment_deletion, api);
  return api.graphql(
      {discussion_comment_update,
       {{"id", string_at(change.address, "node")}, {"body", string_at(change.before, "body")}}});
}

Result<Json> restore_answer(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  const std::string_view earlier = string_at(change.before, "answer");
  if (!earlier.empty()) return api.graphql({answer_marking, {{"id", earlier}}});
  return api.graphql({answer_unmarking, {{"id", string_at(change.after, "answer")}}});
}

}  // namespace

constexpr ResourceKind comment{
    .name = "comment",
    .called = [](const Json& address) { return "the comment on " + numbered(address); },
    .fetch = [](const Json& address, const Api& api) { return api.get(subject_route(address)); },
    .state_in = [](const Json& found) { return Json{{"body", string_at(found, "body")}}; },
    .restore = [](const ResourceChange& change, const Json& /*found*/,
                  const Api& api) { return api.remove(subject_route(change.address)); }};

constexpr ResourceKind reaction{
    .name = "reaction",
    .called =
        [](const Json& address) {
          return fmt::format("the reaction {} to {}{}", string_at(address, "content"),
                             address.contains("comment") ? "a comment in " : "", numbered(address));
        },
    .fetch = fetch_reaction,
    .state_in = [](const Json& found) { return Json{{"content", string_at(found, "content")}}; },
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return api.remove(subject_route(change.address) / "reactions" /
                            number_at(change.address, "id"));
        }};

constexpr ResourceKind discussion_comment{
    .name = "discussion-comment",
    .called = [](const Json& address) { return "the comment in discussion " + numbered(address); },
    .fetch = [](const Json& address,
                const Api& api) { return node_at(address, discussion_comment_query, api); },
    .state_in =
        [](const Json& found) {
          return Json{{"body", string_at(found, "body")},
                      {"reply_count", number_at(found, "replies/totalCount")},
                      {"answer_mark", member(found, "isAnswer") == true}};
        },
    .restore = restore_discussion_comment};

constexpr ResourceKind answer{
    .name = "answer",
    .called = [](const Json& address) { return "discussion " + numbered(address); },
    .fetch =
        [](const Json& address, const Api& api) {
          return api.graphql(
              {answer_query, variables_for(address, {{"number", number_at(address, "number")}})});
        },
    .state_in =
        [](const Json& found) {
          return Json{{"answer", member(found, "repository/discussion/answer/id")}};
        },
    .restore = restore_answer};

}  // namespace hubward::undo::resources
