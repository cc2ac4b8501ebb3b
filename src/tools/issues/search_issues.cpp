#include "tools/issues/search.hpp"

namespace hubward::tools::search_issues {
namespace {

Result<api::Reply> run(const issues::IssueSearchArgs& args, const api::Context& context) {
  return issues::search(args, context,
                        {.qualifier = "is:issue",
                         .read_tool = "issue_read",
                         .is_semantic = !context.github.host().is_enterprise_server()});
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "search_issues",
       .title = "Search issues",
       .description = "Find issues by topic or qualifier, anywhere or in owner/repo.",
       .toolset = "issues",
       .scopes = {"repo"},
       .items = issues::summary_shape().items("items")},
      issues::search_parameters("Plain words and GitHub qualifiers, e.g. 'login fails is:open'",
                                {"type", "repository_url", "pull_request", "field_values"}),
      issues::prepare_search, run);
}

}  // namespace hubward::tools::search_issues
