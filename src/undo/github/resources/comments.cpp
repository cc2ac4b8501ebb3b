// Comments and reactions, on issues, in reviews and in discussions.
#include "base/text.hpp"
#include "protocols/github/documents.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::undo::resources {
namespace {

constexpr std::string_view discussion_comment_query = R"(
query($id: ID!) { node(id: $id) { ... on DiscussionComment {
  body isAnswer replies { totalCount }
} } })";

constexpr std::string_view update_comment_mutation = R"(
mutation($id: ID!, $body: String!) {
  updateDiscussionComment(input: {commentId: $id, body: $body}) { comment { id } }
})";

constexpr std::string_view delete_comment_mutation = R"(
mutation($id: ID!) { deleteDiscussionComment(input: {id: $id}) { comment { id } } })";

constexpr std::string_view answer_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) { answer { id } } }
})";

constexpr std::string_view mark_answer_mutation = R"(
mutation($id: ID!) { markDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id } } })";

constexpr std::string_view unmark_answer_mutation = R"(
mutation($id: ID!) { unmarkDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id } } })";

constexpr std::string_view minimized_query = R"(
query($id: ID!) { node(id: $id) { ... on Minimizable { isMinimized minimizedReason } } })";

/// GitHub reports the reason as `off-topic`, and takes it as `OFF_TOPIC`.
Json minimized_state(const Json& found) {
  if (member(found, "isMinimized") != true) return Json::object();
  std::string reason(string_at(found, "minimizedReason"));
  for (char& c : reason) c = is_letter(c) ? static_cast<char>(to_lower(c) - 'a' + 'A') : '_';
  return {{"hiding", reason}};
}

std::string describe_reaction(const Json& address) {
  return fmt::format("the reaction {} to {}{}", string_at(address, "content"),
                     address.contains("comment") ? "a comment in " : "", short_reference(address));
}

Json reaction_state(const Json& found) { return {{"content", string_at(found, "content")}}; }

Result<Json> fetch_comment(const Json& address, const Api& api) {
  return api.get(subject_route(address));
}

Json comment_state(const Json& found) { return {{"body", string_at(found, "body")}}; }

Result<Json> fetch_reaction(const Json& address, const Api& api) {
  const Json all = TRY(fetch_all(
      (subject_route(address) / "reactions").with("content", string_at(address, "content")), api));
  for (const Json& each : all) {
    if (address.contains("id") ? member(each, "id") == member(address, "id")
                               : member(each, "user/login") == member(address, "login"))
      return each;
  }
  return Json();
}

Result<Json> restore_discussion_comment(const ResourceChange& change, const Json& /*found*/,
                                        const Api& api) {
  if (change.is_create_or_delete())
    return run_on_node(change.address, delete_comment_mutation, api);
  return api.graphql(
      {update_comment_mutation,
       {{"id", string_at(change.address, "node")}, {"body", string_at(change.before, "body")}}});
}

Result<Json> restore_answer(const ResourceChange& change, const Json& /*found*/, const Api& api) {
  const std::string_view earlier = string_at(change.before, "answer");
  if (!earlier.empty()) return api.graphql({mark_answer_mutation, {{"id", earlier}}});
  return api.graphql({unmark_answer_mutation, {{"id", string_at(change.after, "answer")}}});
}

}  // namespace

constexpr ResourceKind comment{
    .name = "comment",
    .describe = [](const Json& address) { return "the comment on " + short_reference(address); },
    .fetch = fetch_comment,
    .state_of = comment_state,
    .restore = [](const ResourceChange& change, const Json& /*found*/,
                  const Api& api) { return api.remove(subject_route(change.address)); }};

/// An edit is a kind of its own, since released versions undo any change to `comment` by deleting.
constexpr ResourceKind comment_text{
    .name = "comment-text",
    .describe = [](const Json& address) { return "a comment in " + short_reference(address); },
    .fetch = fetch_comment,
    .state_of = comment_state,
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return api.patch(subject_route(change.address), pick_strings(change.before, {"body"}));
        }};

constexpr ResourceKind reaction{
    .name = "reaction",
    .describe = describe_reaction,
    .fetch = fetch_reaction,
    .state_of = reaction_state,
    .restore = [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
      return api.remove(subject_route(change.address) / "reactions" /
                        number_at(change.address, "id"));
    }};

constexpr ResourceKind removed_reaction{
    .name = "removed-reaction",
    .describe = describe_reaction,
    .fetch = fetch_reaction,
    .state_of = reaction_state,
    .restore = [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
      return api.post(subject_route(change.address) / "reactions", change.before);
    }};

constexpr ResourceKind hidden_comment{
    .name = "hidden-comment",
    .describe = [](const Json& address) { return "a comment in " + short_reference(address); },
    .fetch = [](const Json& address,
                const Api& api) { return fetch_node(address, minimized_query, api); },
    .state_of = minimized_state,
    .restore =
        [](const ResourceChange& change, const Json& /*found*/, const Api& api) {
          return github::set_minimized(string_at(change.address, "node"),
                                       string_at(change.before, "hiding"), api);
        }};

constexpr ResourceKind discussion_comment{
    .name = "discussion-comment",
    .describe =
        [](const Json& address) { return "the comment in discussion " + short_reference(address); },
    .fetch = [](const Json& address,
                const Api& api) { return fetch_node(address, discussion_comment_query, api); },
    .state_of =
        [](const Json& found) {
          return Json{{"body", string_at(found, "body")},
                      {"reply_count", number_at(found, "replies/totalCount")},
                      {"answer_mark", member(found, "isAnswer") == true}};
        },
    .restore = restore_discussion_comment};

constexpr ResourceKind answer{
    .name = "answer",
    .describe = [](const Json& address) { return "discussion " + short_reference(address); },
    .fetch =
        [](const Json& address, const Api& api) {
          return api.graphql(
              {answer_query, variables_for(address, {{"number", number_at(address, "number")}})});
        },
    .state_of =
        [](const Json& found) {
          return Json{{"answer", member(found, "repository/discussion/answer/id")}};
        },
    .restore = restore_answer};

}  // namespace hubward::undo::resources
