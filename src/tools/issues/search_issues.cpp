#include "tools/issues/hits.hpp"

namespace hubward::tools::search_issues {
namespace {

Result<api::Reply> run(const issues::IssueSearch& arguments, const api::Context& context) {
  return issues::search(arguments, context,
                        {.qualifier = "is:issue",
                         .reader = "issue_read",
                         .by_meaning = !context.github.host().is_enterprise_server()});
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "search_issues",
       .title = "Search issues",
       .description = "Find issues by topic or qualifier, anywhere or in owner/repo.",
       .toolset = "issues",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = issues::hit().items("items")},
      issues::search_parameters("Plain words and GitHub qualifiers, e.g. 'login fails is:open'",
                                {"type", "repository_url", "pull_request", "field_values"}),
      issues::prepare_search, run);
}

}  // namespace hubward::tools::search_issues
