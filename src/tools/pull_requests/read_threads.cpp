// Only the GraphQL API has review threads, and reports whether they are resolved.
#include "base/text.hpp"
#include "tools/api/graphql_connection.hpp"
#include "tools/pull_requests/read.hpp"

namespace hubward::tools::pulls {
namespace {

constexpr std::string_view threads_query = R"(
query($owner: String!, $repo: String!, $number: Int!, $first: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      edges { cursor node {
        id isResolved isOutdated isCollapsed
        comments(first: 100) {
          totalCount
          nodes { fullDatabaseId body path line author { login } createdAt updatedAt url }
        }
      } }
    }
  } }
})";

constexpr NestedList thread_comments{.parents = "review_threads",
                                     .parent_noun = "Thread",
                                     .key = "comments",
                                     .total = "total_count"};

}  // namespace

const api::Shape& threads_shape() {
  static const api::Shape comment = api::Shape{"id?=fullDatabaseId",
                                               api::prose("body?"),
                                               "path",
                                               "line?",
                                               "author?=author/login",
                                               "created_at?=createdAt",
                                               "updated_at?=updatedAt",
                                               "html_url=url"}
                                        .authored_by("author");
  static const api::Shape thread{"id",
                                 "is_resolved=isResolved",
                                 "is_outdated=isOutdated",
                                 "is_collapsed=isCollapsed",
                                 {"comments=comments/nodes", comment},
                                 "total_count=comments/totalCount"};
  static const api::Shape page_info{"hasNextPage", "hasPreviousPage", "startCursor?", "endCursor?"};
  static const api::Shape shape{
      {"review_threads=edges/*/node", thread}, "totalCount", {"pageInfo", page_info}};
  return shape;
}

Result<api::Reply> read_threads(const ReadArgs& args, const api::Context& context) {
  Json variables = args.variables();
  variables["first"] = args.page_size();
  if (!args.after.empty()) variables["after"] = args.after;
  const Json response = TRY(context.github.graphql({threads_query, std::move(variables)}));
  const Json& threads = member(response, "repository/pullRequest/reviewThreads");

  api::Reply reply{.data = threads_shape().of(threads),
                   .pager = with_nested_list(by_edges(threads, "review_threads"), thread_comments)};
  // GraphQL returns a 64-bit id as a string, but the tool for replies takes it as a number.
  api::for_each_at(reply.data, "review_threads/comments/id", [](Json& id) {
    if (const auto number = parse_integer(string_at(id, ""))) id = *number;
  });
  if (args.page_number() > 1) {
    reply.notes.emplace_back("Threads are paged with after, so page was ignored.");
  }
  return reply;
}

}  // namespace hubward::tools::pulls
