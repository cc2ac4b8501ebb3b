#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"
#include "tools/issues/organisation.hpp"

namespace hubward::tools::list_issue_types {
namespace {

const api::Shape& issue_type() {
  static const api::Shape shape{
      "id",     "node_id",    api::phrase("name"), api::prose("description?"),
      "color?", "is_enabled", "created_at?",       "updated_at?"};
  return shape;
}

Result<api::Reply> run(const InRepository& place, const api::Context& context) {
  const github::Route holder =
      place.repo.empty() ? github::Route() / "orgs" / place.owner : place.route();
  const github::Fetched types = TRY(context.github.fetch(holder / "issue-types"));
  return api::Reply{.data = issue_type().of(types.body),
                    .pager = at_most_what_fits("The organisation's settings show the rest.")};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_issue_types",
                       .title = "List issue types",
                       .description = "List the issue types of a repository or organisation.",
                       .toolset = "issues",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo", "read:org"},
                       .items = issue_type().items(),
                       .is_curated = true},
                      issues::owner_and_perhaps_repo(), issues::reads_definitions, run);
}

}  // namespace hubward::tools::list_issue_types
