#include "tools/api/paging.hpp"
#include "tools/issues/definitions.hpp"
#include "tools/issues/fields.hpp"

namespace hubward::tools::list_issue_fields {
namespace {

Result<api::Reply> run(const RepoArgs& scope, const api::Context& context) {
  Json fields = TRY(issues::fetch_fields(scope, context));
  return api::Reply{.data = std::move(fields),
                    .pager = truncate_only("The organisation's settings show the rest.")};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_issue_fields",
       .title = "List issue fields",
       .description = "List the custom issue fields of a repository or organisation, with options.",
       .toolset = "issues",
       .scopes = {"repo", "read:org"},
       .items = {{.texts = {{"name", api::TextKind::phrase},
                            {"description"},
                            {"options/name", api::TextKind::phrase},
                            {"options/description"}}}},
       .authored_by_writers = true},
      issues::owner_and_optional_repo(), issues::prepare_definitions, run);
}

}  // namespace hubward::tools::list_issue_fields
