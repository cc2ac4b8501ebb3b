#include "tools/api/graphql_connection.hpp"
#include "tools/discussions/discussion.hpp"

namespace hubward::tools::list_discussions {
namespace {

struct Arguments : RepoArgs, CursorArgs {
  std::string category;
  std::optional<std::string> order_by;
  std::optional<std::string> direction;
};

constexpr std::string_view discussions_query = R"(
query($owner: String!, $repo: String!, $first: Int!, $after: String, $category: ID,
      $order: DiscussionOrder!) {
  repository(owner: $owner, name: $repo) {
    discussions(first: $first, after: $after, categoryId: $category, orderBy: $order) {
      totalCount
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      edges { cursor node {
        number title url createdAt updatedAt closed isAnswered author { login } category { name }
      } }
    }
  }
})";

const api::Shape& summary_shape() {
  static const api::Shape category{api::phrase("name")};
  static const api::Shape shape = api::Shape{
      "number",
      api::prose("title"),
      "html_url=url",
      "created_at=createdAt",
      "updated_at=updatedAt",
      "closed?",
      "isAnswered?",
      "user?=author",
      {"category", category}}.authored_by("user/login");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json variables = args.variables_in(args);
  if (!args.category.empty()) variables["category"] = args.category;
  variables["order"] = {{"field", args.order_by.value_or("UPDATED_AT")},
                        {"direction", args.direction.value_or("DESC")}};
  const Json response = TRY(context.github.graphql({discussions_query, std::move(variables)}));
  return connection_page(member(response, "repository/discussions"), "discussions",
                         summary_shape());
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_discussions",
       .title = "List discussions",
       .description = "List discussions, by default the last updated first.",
       .toolset = "discussions",
       .scopes = {"repo"},
       .items = summary_shape().items("discussions")},
      {owner(), discussions::optional_repo(),
       api::optional("category", &Arguments::category, "An id from list_discussion_categories"),
       api::optional("orderBy", &Arguments::order_by, "",
                     {.choices = {"CREATED_AT", "UPDATED_AT"}}),
       api::optional("direction", &Arguments::direction, "", {.choices = {"ASC", "DESC"}}),
       per_page(), CursorArgs::after_binding()},
      discussions::prepare_read<Arguments>, run);
}

}  // namespace hubward::tools::list_discussions
