// A comment's node id can belong to any repository, so each method first looks the comment up.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/body_change.hpp"
#include "tools/discussions/discussion.hpp"
#include "tools/output/format_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::discussion_comment_write {
namespace {

struct Arguments : NumberedArgs {
  std::string body;
  std::string comment_id;
  // The prepare step fills in the rest.
  /// The input of addDiscussionComment.
  Json add_input;
  /// The discussion's undo address.
  Json location;
};

constexpr std::string_view discussion_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) { id } }
})";

constexpr std::string_view location_query = R"(
query($id: ID!) { node(id: $id) { ... on DiscussionComment {
  updatedAt replyTo { id } discussion { id number repository { nameWithOwner } }
} } })";

constexpr std::string_view text_query = R"(
query($id: ID!) { node(id: $id) { ... on DiscussionComment { author { login } url body } } })";

constexpr std::string_view name_query = R"(
query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { nameWithOwner } })";

constexpr std::string_view add_mutation = R"(
mutation($input: AddDiscussionCommentInput!) {
  done: addDiscussionComment(input: $input) { comment { id url body } }
})";

constexpr std::string_view update_mutation = R"(
mutation($id: ID!, $body: String!) {
  done: updateDiscussionComment(input: {commentId: $id, body: $body}) { comment { id url body } }
})";

constexpr std::string_view delete_mutation = R"(
mutation($id: ID!) { done: deleteDiscussionComment(input: {id: $id}) { comment { id url } } })";

constexpr std::string_view mark_mutation = R"(
mutation($id: ID!) {
  done: markDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id url } }
})";

constexpr std::string_view unmark_mutation = R"(
mutation($id: ID!) {
  done: unmarkDiscussionCommentAsAnswer(input: {id: $id}) { discussion { id url } }
})";

constexpr std::string_view id_hint = "Take a comment's id from get_discussion_comments.";

std::string repository_of(const Json& comment) {
  return std::string(string_at(comment, "discussion/repository/nameWithOwner"));
}

/// Returns whether the comment matches those of `owner`, `repo` and `number` that are given.
Result<bool> is_where_expected(const Json& comment, const Arguments& args,
                               const api::Context& context) {
  if (args.number != 0 && integer_at(comment, "discussion/number") != args.number) {
    return false;
  }
  if (args.owner.empty() || args.repo.empty() ||
      equal_ignoring_case(args.full_name(), repository_of(comment))) {
    return true;
  }
  // The arguments may use the repository's former name.
  const Json named =
      TRY(context.github.graphql({name_query, {{"owner", args.owner}, {"repo", args.repo}}}));
  return string_at(named, "repository/nameWithOwner") == repository_of(comment);
}

/// Fetches the comment, and sets `arguments.location`.
Result<Json> locate_comment(Arguments& args, const api::Context& context) {
  const Json response = TRY(context.github.graphql({location_query, {{"id", args.comment_id}}}));
  Json comment = member(response, "node");
  if (repository_of(comment).empty()) {
    return fail(ErrorKind::not_found, "commentNodeID is not a discussion comment",
                std::string(id_hint));
  }
  if (!TRY(is_where_expected(comment, args, context))) {
    return fail(ErrorKind::refused, "commentNodeID does not match owner, repo and discussionNumber",
                std::string(id_hint));
  }
  args.location = undo::resources::make_address(
      repository_of(comment), integer_at(comment, "discussion/number").value_or(0));
  return comment;
}

Result<> require_body(const Arguments& args) {
  if (trim(args.body).empty()) return fail(ErrorKind::usage, "body must not be blank");
  return {};
}

Result<policy::Actions> prepare_comment(Arguments& args, const api::Context& context) {
  TRY(require_body(args));
  const Json response = TRY(context.github.graphql({discussion_query, args.variables()}));
  args.add_input = {{"discussionId", string_at(response, "repository/discussion/id")},
                    {"body", args.body}};
  args.location = undo::resources::make_address(args.full_name(), args.number);
  return repo_action<Effect::comment>(args, context);
}

/// Replies nest only one level deep, so a reply to a reply goes to their common parent.
Result<policy::Actions> prepare_reply(Arguments& args, const api::Context& context) {
  TRY(require_body(args));
  const Json comment = TRY(locate_comment(args, context));
  const std::string parent_id(string_at(comment, "replyTo/id"));
  args.add_input = {{"discussionId", string_at(comment, "discussion/id")},
                    {"body", args.body},
                    {"replyToId", parent_id.empty() ? args.comment_id : parent_id}};
  return policy::Actions{{.effect = Effect::comment, .repository = repository_of(comment)}};
}

Result<policy::Actions> prepare_update(Arguments& args, const api::Context& context) {
  TRY(require_body(args));
  const Json comment = TRY(locate_comment(args, context));
  const Json stored = TRY(context.github.graphql({text_query, {{"id", args.comment_id}}}));
  args.body =
      TRY(rewritten({string_at(stored, "node/body"), string_at(stored, "node/author/login")},
                    args.body, context));
  return policy::Actions{{.effect = Effect::comment, .repository = repository_of(comment)}};
}

Result<policy::Actions> prepare_mark(Arguments& args, const api::Context& context) {
  const Json comment = TRY(locate_comment(args, context));
  return policy::Actions{{.effect = Effect::change, .repository = repository_of(comment)}};
}

std::string preview_deletion(const std::string& id, const api::Context& context) {
  const Json response = context.github.graphql({text_query, {{"id", id}}}).value_or(Json());
  if (!member(response, "node").is_object()) return fmt::format("Delete the comment {}", id);
  return "Delete this comment\n" +
         api::format_arguments({{"author", string_at(response, "node/author/login")},
                                {"url", string_at(response, "node/url")},
                                {"body", string_at(response, "node/body")}});
}

Result<api::CallPlan> prepare_deletion(Arguments& args, const api::Context& context) {
  const Json comment = TRY(locate_comment(args, context));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_content, .repository = repository_of(comment)}},
      .approval_key = std::string(string_at(comment, "updatedAt")),
      .preview = std::bind_front(preview_deletion, args.comment_id)};
}

Result<Json> change_comment(const github::Operation& mutation, const api::Context& context) {
  const Json response = TRY(context.github.graphql(mutation));
  return member(response, "done/comment");
}

api::Reply comment_receipt(const Json& comment) {
  return {.data = {{"id", string_at(comment, "id")}, {"url", string_at(comment, "url")}}};
}

Json comment_address(const Arguments& args, std::string_view comment_id) {
  Json address = args.location;
  address["node"] = comment_id;
  return address;
}

Result<api::Reply> add(const Arguments& args, const api::Context& context) {
  const Json comment = TRY(change_comment({add_mutation, {{"input", args.add_input}}}, context));
  context.write_recorder.record_creation(undo::resources::discussion_comment,
                                         comment_address(args, string_at(comment, "id")), comment);
  return comment_receipt(comment);
}

Result<api::Reply> update(const Arguments& args, const api::Context& context) {
  const undo::ResourceEdit edit{
      undo::resources::discussion_comment, comment_address(args, args.comment_id), {"body"}};
  const github::Operation mutation{update_mutation, {{"id", args.comment_id}, {"body", args.body}}};
  return comment_receipt(TRY(
      context.write_recorder.record_edit(edit, [&] { return change_comment(mutation, context); })));
}

Result<api::Reply> erase(const Arguments& args, const api::Context& context) {
  return comment_receipt(
      TRY(change_comment({delete_mutation, {{"id", args.comment_id}}}, context)));
}

template <bool is_answer>
Result<api::Reply> mark(const Arguments& args, const api::Context& context) {
  undo::ResourceEdit edit{.kind = undo::resources::answer,
                          .address = args.location,
                          .fields = {"answer"},
                          .refetch = !is_answer};
  if (is_answer) edit.new_state = Json{{"answer", args.comment_id}};
  const Json response = TRY(context.write_recorder.record_edit(edit, [&] {
    return context.github.graphql(
        {is_answer ? mark_mutation : unmark_mutation, {{"id", args.comment_id}}});
  }));
  return api::Reply{.data = {{"discussionID", string_at(response, "done/discussion/id")},
                             {"discussionURL", string_at(response, "done/discussion/url")}}};
}

}  // namespace

api::Tool tool() {
  constexpr api::UndoInfo undo_add{"removes the comment", {}, true};
  constexpr api::UndoInfo undo_mark{"restores which comment is the answer", {}, true};
  return api::declare<Arguments>(
      {.name = "discussion_comment_write",
       .title = "Write in a discussion",
       .description = "Add, reply to, edit or delete a discussion's comment, or choose the answer.",
       .toolset = "discussions",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {api::optional("owner", &RepoArgs::owner, "For add", {.format = StringFormat::slug}),
       api::optional("repo", &RepoArgs::repo, "For add", {.format = StringFormat::slug}),
       api::optional("discussionNumber", &Arguments::number, "For add",
                     discussions::number_limits()),
       api::optional("body", &Arguments::body, "For add, reply and update",
                     {.format = StringFormat::prose}),
       api::optional("commentNodeID", &Arguments::comment_id,
                     "An id from get_discussion_comments; for all but add",
                     {.format = StringFormat::phrase})},
      {},
      {{"add", prepare_comment, add, {}, {"owner", "repo", "discussionNumber", "body"}, undo_add},
       {"reply", prepare_reply, add, {}, {"commentNodeID", "body"}, undo_add},
       {"update",
        prepare_update,
        update,
        {},
        {"commentNodeID", "body"},
        {"restores the text", "The comment's history keeps what was written."}},
       {"delete",
        prepare_deletion,
        erase,
        {},
        {"commentNodeID"},
        api::irreversible("GitHub cannot bring back a deleted comment.")},
       {"mark_answer", prepare_mark, mark<true>, {}, {"commentNodeID"}, undo_mark},
       {"unmark_answer", prepare_mark, mark<false>, {}, {"commentNodeID"}, undo_mark}});
}

}  // namespace hubward::tools::discussion_comment_write
