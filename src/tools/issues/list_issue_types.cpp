#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"
#include "tools/issues/definitions.hpp"

namespace hubward::tools::list_issue_types {
namespace {

const api::Shape& type_shape() {
  static const api::Shape shape{
      "id",     "node_id",    api::phrase("name"), api::prose("description?"),
      "color?", "is_enabled", "created_at?",       "updated_at?"};
  return shape;
}

Result<api::Reply> run(const RepoArgs& scope, const api::Context& context) {
  const github::Route parent =
      scope.repo.empty() ? github::Route() / "orgs" / scope.owner : scope.route();
  const github::FetchedPage types = TRY(context.github.fetch(parent / "issue-types"));
  return api::Reply{.data = type_shape().of(types.body),
                    .pager = truncate_only("The organisation's settings show the rest.")};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_issue_types",
                       .title = "List issue types",
                       .description = "List the issue types of a repository or organisation.",
                       .toolset = "issues",
                       .scopes = {"repo", "read:org"},
                       .items = type_shape().items(),
                       .authored_by_writers = true},
                      issues::owner_and_optional_repo(), issues::prepare_definitions, run);
}

}  // namespace hubward::tools::list_issue_types
