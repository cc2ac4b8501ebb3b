#include "tools/api/graphql_connection.hpp"
#include "tools/discussions/discussion.hpp"

namespace hubward::tools::get_discussion_comments {
namespace {

struct Arguments : NumberedArgs, CursorArgs {
  bool with_replies = false;
};

constexpr std::string_view comments_query = R"(
query($owner: String!, $repo: String!, $number: Int!, $first: Int!, $after: String,
      $replies: Boolean!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) {
    comments(first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      edges { cursor node {
        id body isAnswer author { login }
        replies(first: 100) {
          totalCount
          nodes @include(if: $replies) { id body isAnswer author { login } }
        }
      } }
    }
  } }
})";

const api::Shape& comment_shape() {
  static const api::Shape reply =
      api::Shape{"id", api::prose("body"), "author?=author/login", "isAnswer?"}.authored_by(
          "author");
  static const api::Shape shape = api::Shape{"id",
                                             api::prose("body"),
                                             "author?=author/login",
                                             "isAnswer?",
                                             {"replies?=replies/nodes", reply},
                                             "replyTotalCount?=replies/totalCount"}
                                      .authored_by("author");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json variables = args.variables_in(args);
  variables["number"] = args.number;
  variables["replies"] = args.with_replies;
  const Json response = TRY(context.github.graphql({comments_query, std::move(variables)}));
  api::Reply reply = connection_page(member(response, "repository/discussion/comments"), "comments",
                                     comment_shape());
  reply.pager = with_nested_list(std::move(reply.pager), {.parents = "comments",
                                                          .parent_noun = "Comment",
                                                          .key = "replies",
                                                          .total = "replyTotalCount"});
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_discussion_comments",
       .title = "Get a discussion's comments",
       .description = "List a discussion's comments, oldest first.",
       .toolset = "discussions",
       .scopes = {"repo"},
       .items = comment_shape().items("comments")},
      {owner(), repo(), discussions::discussion_number(),
       api::optional("includeReplies", &Arguments::with_replies, "Up to 100 for each comment"),
       per_page(), CursorArgs::after_binding()},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_discussion_comments
