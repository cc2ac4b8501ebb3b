#include <fmt/format.h>

#include "tools/api/graphql_connection.hpp"
#include "tools/discussions/discussion.hpp"

namespace hubward::tools::get_discussion_comments {
namespace {

struct Arguments : discussions::OnDiscussion, Cursored {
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

const api::Shape& comment() {
  static const api::Shape reply =
      api::Shape{"id", api::prose("body"), "author?=author/login", "isAnswer?"}.by("author");
  static const api::Shape shape = api::Shape{"id",
                                             api::prose("body"),
                                             "author?=author/login",
                                             "isAnswer?",
                                             {"replies?=replies/nodes", reply},
                                             "replyTotalCount?=replies/totalCount"}
                                      .by("author");
  return shape;
}

/// Cuts the replies of a comment that fills a page by itself, and notes which comments lack some.
api::Pager noting_missing_replies(api::Pager by_comments) {
  return [by_comments = std::move(by_comments)](const Json& whole,
                                                std::size_t room) -> Result<api::Page> {
    api::Page page = TRY(by_comments(whole, room));
    for (Json& each : page.data["comments"]) {
      if (!each.contains("replies")) continue;
      Json& replies = each["replies"];
      api::keep_what_fits(replies, room);
      if (const std::int64_t all = integer_at(each, "replyTotalCount").value_or(0);
          std::ssize(replies) < all) {
        page.notes.push_back(fmt::format(
            "Comment {} has {} replies, of which the first {} are shown. The rest are on GitHub.",
            string_at(each, "id"), all, replies.size()));
      }
    }
    return page;
  };
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  Json variables = arguments.variables_in(arguments);
  variables["number"] = arguments.number;
  variables["replies"] = arguments.with_replies;
  const Json answer = TRY(context.github.graphql({comments_query, std::move(variables)}));
  api::Reply reply =
      page_of(member(answer, "repository/discussion/comments"), "comments", comment());
  reply.pager = noting_missing_replies(std::move(reply.pager));
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_discussion_comments",
       .title = "Get a discussion's comments",
       .description = "List a discussion's comments, oldest first.",
       .toolset = "discussions",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = comment().items("comments")},
      {owner(), repo(), discussions::discussion_number(),
       api::optional("includeReplies", &Arguments::with_replies, "Up to 100 for each comment"),
       per_page(), Cursored::after_binding()},
      acts<Effect::read>, run);
}

}  // namespace hubward::tools::get_discussion_comments
