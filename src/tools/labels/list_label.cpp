#include "tools/api/graphql_connection.hpp"
#include "tools/issues/labels.hpp"

namespace hubward::tools::list_label {
namespace {

struct Arguments : RepoArgs, CursorArgs {};

constexpr std::string_view labels_query = R"(
query($owner: String!, $repo: String!, $first: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    labels(first: $first, after: $after, orderBy: {field: ISSUE_COUNT, direction: DESC}) {
      totalCount
      pageInfo { hasNextPage endCursor }
      edges { cursor node { id name color description } }
    }
  }
})";

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json variables = args.variables_in(args);
  variables["first"] = github::max_page_size;
  const Json response = TRY(context.github.graphql({labels_query, std::move(variables)}));
  api::Reply reply = connection_page(member(response, "repository/labels"), "labels",
                                     {"id", "name", "color", "description"});
  for (Json& label : reply.data["labels"]) {
    if (label["description"].is_null()) label["description"] = "";
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_label",
                       .title = "List labels",
                       .description = "List a repository's labels, the most used first.",
                       .toolset = "labels",
                       .scopes = {"repo"},
                       .items = issues::label_items("labels"),
                       .authored_by_writers = true},
                      {owner(), repo(), CursorArgs::after_binding()}, repo_action<Effect::read>,
                      run);
}

}  // namespace hubward::tools::list_label
