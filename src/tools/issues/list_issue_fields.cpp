#include "tools/api/paging.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/organisation.hpp"

namespace hubward::tools::list_issue_fields {
namespace {

Result<api::Reply> run(const InRepository& place, const api::Context& context) {
  Json fields = TRY(issues::fields_of(place, context));
  return api::Reply{.data = std::move(fields),
                    .pager = at_most_what_fits("The organisation's settings show the rest.")};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_issue_fields",
       .title = "List issue fields",
       .description = "List the custom issue fields of a repository or organisation, with options.",
       .toolset = "issues",
       .mutability = api::Mutability::reads,
       .scopes = {"repo", "read:org"},
       .items = {{.texts = {{"name", api::TextKind::phrase},
                            {"description"},
                            {"options/name", api::TextKind::phrase},
                            {"options/description"}}}},
       .is_curated = true},
      issues::owner_and_perhaps_repo(), issues::reads_definitions, run);
}

}  // namespace hubward::tools::list_issue_fields
