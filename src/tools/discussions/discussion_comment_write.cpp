// A comment's node id can belong to any repository, so each method first looks the comment up.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/discussions/discussion.hpp"
#include "tools/output/format_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::discussion_comment_write {
namespace {

struct Arguments : discussions::OnDiscussion {
  std::string body;
  std::string comment_id;
  // The prepare step fills in the rest.
  /// The input of addDiscussionComment.
  Json addition;
  /// The discussion's undo address.
  Json where;
};

constexpr std::string_view discussion_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) { id } }
})";

constexpr std::string_view whereabouts_query = R"(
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

constexpr std::string_view where_ids_are = "Take a comment's id from get_discussion_comments.";

std::string home_of(const Json& comment) {
  return std::string(string_at(comment, "discussion/repository/nameWithOwner"));
}

/// Returns whether the comment matches those of `owner`, `repo` and `number` that are given.
Result<bool> is_where_expected(const Json& comment, const Arguments& arguments,
                               const api::Context& context) {
  if (arguments.number != 0 && integer_at(comment, "discussion/number") != arguments.number) {
    return false;
  }
  if (arguments.owner.empty() || arguments.repo.empty() ||
      equal_ignoring_case(arguments.full_name(), home_of(comment))) {
    return true;
  }
  // The arguments may use the repository's former name.
  const Json named = TRY(
      context.github.graphql({name_query, {{"owner", arguments.owner}, {"repo", arguments.repo}}}));
  return string_at(named, "repository/nameWithOwner") == home_of(comment);
}

/// Fetches the comment, and sets `arguments.location`.
Result<Json> locate(Arguments& arguments, const api::Context& context) {
  const Json answer =
      TRY(context.github.graphql({whereabouts_query, {{"id", arguments.comment_id}}}));
  Json comment = member(answer, "node");
  if (home_of(comment).empty()) {
    return fail(ErrorKind::not_found, "commentNodeID is not a discussion comment",
                std::string(where_ids_are));
  }
  if (!TRY(is_where_expected(comment, arguments, context))) {
    return fail(ErrorKind::refused, "commentNodeID does not match owner, repo and discussionNumber",
                std::string(where_ids_are));
  }
  arguments.where =
      undo::resources::at(home_of(comment), integer_at(comment, "discussion/number").value_or(0));
  return comment;
}

Result<> require_text(const Arguments& arguments) {
  if (trim(arguments.body).empty()) return fail(ErrorKind::usage, "body must not be blank");
  return {};
}

Result<policy::Actions> prepare_comment(Arguments& arguments, const api::Context& context) {
  TRY(require_text(arguments));
  const Json answer = TRY(context.github.graphql({discussion_query, arguments.variables()}));
  arguments.addition = {{"discussionId", string_at(answer, "repository/discussion/id")},
                        {"body", arguments.body}};
  arguments.where = undo::resources::at(arguments.full_name(), arguments.number);
  return acts<Effect::comment>(arguments, context);
}

/// Replies nest only one level deep, so a reply to a reply goes to their common parent.
Result<policy::Actions> prepare_reply(Arguments& arguments, const api::Context& context) {
  TRY(require_text(arguments));
  const Json comment = TRY(locate(arguments, context));
  const std::string above(string_at(comment, "replyTo/id"));
  arguments.addition = {{"discussionId", string_at(comment, "discussion/id")},
                        {"body", arguments.body},
                        {"replyToId", above.empty() ? arguments.comment_id : above}};
  return policy::Actions{{.effect = Effect::comment, .repository = home_of(comment)}};
}

Result<policy::Actions> prepare_update(Arguments& arguments, const api::Context& context) {
  TRY(require_text(arguments));
  const Json comment = TRY(locate(arguments, context));
  return policy::Actions{{.effect = Effect::comment, .repository = home_of(comment)}};
}

Result<policy::Actions> prepare_marking(Arguments& arguments, const api::Context& context) {
  const Json comment = TRY(locate(arguments, context));
  return policy::Actions{{.effect = Effect::change, .repository = home_of(comment)}};
}

std::string preview_deletion(const std::string& id, const api::Context& context) {
  const Json answer = context.github.graphql({text_query, {{"id", id}}}).value_or(Json());
  if (!member(answer, "node").is_object()) return fmt::format("Delete the comment {}", id);
  return "Delete this comment\n" +
         api::arguments_in_full({{"author", string_at(answer, "node/author/login")},
                                 {"url", string_at(answer, "node/url")},
                                 {"body", string_at(answer, "node/body")}});
}

Result<api::CallPlan> prepare_deletion(Arguments& arguments, const api::Context& context) {
  const Json comment = TRY(locate(arguments, context));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_content, .repository = home_of(comment)}},
      .pin = std::string(string_at(comment, "updatedAt")),
      .preview = std::bind_front(preview_deletion, arguments.comment_id)};
}

Result<Json> change_comment(const github::Operation& mutation, const api::Context& context) {
  const Json answer = TRY(context.github.graphql(mutation));
  return member(answer, "done/comment");
}

api::Reply receipt_for(const Json& comment) {
  return {.data = {{"id", string_at(comment, "id")}, {"url", string_at(comment, "url")}}};
}

Json address_of(const Arguments& arguments, std::string_view comment_id) {
  Json address = arguments.where;
  address["node"] = comment_id;
  return address;
}

Result<api::Reply> add(const Arguments& arguments, const api::Context& context) {
  const Json comment =
      TRY(change_comment({add_mutation, {{"input", arguments.addition}}}, context));
  context.trail.made(undo::resources::discussion_comment,
                     address_of(arguments, string_at(comment, "id")), comment);
  return receipt_for(comment);
}

Result<api::Reply> update(const Arguments& arguments, const api::Context& context) {
  const undo::ResourceEdit edit{
      undo::resources::discussion_comment, address_of(arguments, arguments.comment_id), {"body"}};
  const github::Operation mutation{update_mutation,
                                   {{"id", arguments.comment_id}, {"body", arguments.body}}};
  return receipt_for(
      TRY(context.trail.follow(edit, [&] { return change_comment(mutation, context); })));
}

Result<api::Reply> erase(const Arguments& arguments, const api::Context& context) {
  return receipt_for(
      TRY(change_comment({delete_mutation, {{"id", arguments.comment_id}}}, context)));
}

template <bool is_answer>
Result<api::Reply> mark(const Arguments& arguments, const api::Context& context) {
  undo::ResourceEdit edit{.kind = undo::resources::answer,
                          .address = arguments.where,
                          .fields = {"answer"},
                          .reads_again = !is_answer};
  if (is_answer) edit.outcome = Json{{"answer", arguments.comment_id}};
  const Json answer = TRY(context.trail.follow(edit, [&] {
    return context.github.graphql(
        {is_answer ? mark_mutation : unmark_mutation, {{"id", arguments.comment_id}}});
  }));
  return api::Reply{.data = {{"discussionID", string_at(answer, "done/discussion/id")},
                             {"discussionURL", string_at(answer, "done/discussion/url")}}};
}

}  // namespace

api::Tool tool() {
  constexpr api::UndoInfo removal{"removes the comment", {}, true};
  constexpr api::UndoInfo marking{"restores which comment is the answer", {}, true};
  return api::declare<Arguments>(
      {.name = "discussion_comment_write",
       .title = "Write in a discussion",
       .description = "Add, reply to, edit or delete a discussion's comment, or choose the answer.",
       .toolset = "discussions",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {api::optional("owner", &InRepository::owner, "For add", {.form = StringFormat::slug}),
       api::optional("repo", &InRepository::repo, "For add", {.form = StringFormat::slug}),
       api::optional("discussionNumber", &Arguments::number, "For add",
                     discussions::number_limits()),
       api::optional("body", &Arguments::body, "For add, reply and update",
                     {.form = StringFormat::prose}),
       api::optional("commentNodeID", &Arguments::comment_id,
                     "An id from get_discussion_comments; for all but add",
                     {.form = StringFormat::phrase})},
      {},
      {{"add", prepare_comment, add, {}, {"owner", "repo", "discussionNumber", "body"}, removal},
       {"reply", prepare_reply, add, {}, {"commentNodeID", "body"}, removal},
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
        api::final_since("GitHub cannot bring back a deleted comment.")},
       {"mark_answer", prepare_marking, mark<true>, {}, {"commentNodeID"}, marking},
       {"unmark_answer", prepare_marking, mark<false>, {}, {"commentNodeID"}, marking}});
}

}  // namespace hubward::tools::discussion_comment_write
