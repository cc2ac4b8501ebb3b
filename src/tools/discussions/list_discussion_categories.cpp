#include "tools/api/graphql_connection.hpp"
#include "tools/discussions/discussion.hpp"

namespace hubward::tools::list_discussion_categories {
namespace {

struct Arguments : InRepository, Cursored {};

constexpr std::string_view categories_query = R"(
query($owner: String!, $repo: String!, $first: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    discussionCategories(first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      edges { cursor node { id name } }
    }
  }
})";

const api::Shape& category() {
  static const api::Shape shape{"id", api::phrase("name")};
  return shape;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const Json answer =
      TRY(context.github.graphql({categories_query, arguments.variables_in(arguments)}));
  return page_of(member(answer, "repository/discussionCategories"), "categories", category());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_discussion_categories",
                       .title = "List discussion categories",
                       .description = "List the categories of discussions, with their ids.",
                       .toolset = "discussions",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = category().items("categories"),
                       .is_curated = true},
                      {owner(), discussions::repo_or_organisation(), Cursored::after_binding()},
                      discussions::reads_forum<Arguments>, run);
}

}  // namespace hubward::tools::list_discussion_categories
