#include "tools/api/graphql_connection.hpp"
#include "tools/discussions/discussion.hpp"

namespace hubward::tools::list_discussion_categories {
namespace {

struct Arguments : RepoArgs, CursorArgs {};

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

const api::Shape& category_shape() {
  static const api::Shape shape{"id", api::phrase("name")};
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json response = TRY(context.github.graphql({categories_query, args.variables_in(args)}));
  return connection_page(member(response, "repository/discussionCategories"), "categories",
                         category_shape());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_discussion_categories",
                       .title = "List discussion categories",
                       .description = "List the categories of discussions, with their ids.",
                       .toolset = "discussions",
                       .scopes = {"repo"},
                       .items = category_shape().items("categories"),
                       .authored_by_writers = true},
                      {owner(), discussions::optional_repo(), CursorArgs::after_binding()},
                      discussions::prepare_read<Arguments>, run);
}

}  // namespace hubward::tools::list_discussion_categories
