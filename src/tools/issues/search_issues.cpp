#include "base/word_list.hpp"
#include "tools/issues/search.hpp"

namespace hubward::tools::search_issues {
namespace {

Result<api::Reply> run(const issues::IssueSearchArgs& args, const api::Context& context) {
  if (context.github.host().is_enterprise_server() && is_among(args.search_type, "semantic hybrid"))
    return fail(ErrorKind::usage, "an Enterprise Server searches only by keyword",
                "Leave out search_type.");
  return issues::search(args, context, {.qualifier = "is:issue", .read_tool = "issue_read"});
}

}  // namespace

api::Tool tool() {
  api::Bindings<issues::IssueSearchArgs> parameters =
      issues::search_parameters("Keywords and qualifiers, e.g. 'login fails is:open'",
                                {"type", "repository_url", "pull_request", "field_values"});
  parameters.push_back(api::optional("search_type", &issues::IssueSearchArgs::search_type, "",
                                     {.choices = {"keyword", "semantic", "hybrid"}}));
  return api::declare(
      {.name = "search_issues",
       .title = "Search issues",
       .description = "Find issues by keyword or qualifier, anywhere or in owner/repo.",
       .toolset = "issues",
       .scopes = {"repo"},
       .items = issues::summary_shape().items("items")},
      std::move(parameters), issues::prepare_search, run);
}

}  // namespace hubward::tools::search_issues
