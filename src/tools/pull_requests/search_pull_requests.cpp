#include "tools/issues/search.hpp"

namespace hubward::tools::search_pull_requests {
namespace {

Result<api::Reply> run(const issues::IssueSearchArgs& args, const api::Context& context) {
  return issues::search(args, context, {.qualifier = "is:pr", .read_tool = "pull_request_read"});
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "search_pull_requests",
       .title = "Search pull requests",
       .description = "Find pull requests by text, author or the like, anywhere or in owner/repo.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .items = issues::summary_shape().items("items")},
      issues::search_parameters("GitHub search syntax, e.g. 'author:ada is:merged'",
                                {"pull_request", "repository_url"}),
      issues::prepare_search, run);
}

}  // namespace hubward::tools::search_pull_requests
