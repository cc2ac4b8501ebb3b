#include <fmt/format.h>

#include "tools/api/paging.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools::find_duplicate {
namespace {

struct Arguments : issues::IssueArgs, PageArgs {
  std::optional<double> threshold;
};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route =
      (args.issue_route() / "semantically_similar")
          .with("threshold", args.threshold ? fmt::to_string(*args.threshold) : "");
  const github::FetchedPage list = TRY(context.github.fetch(args.paged(route)));
  Json candidates = Json::array();
  for (const Json& each : list.body) {
    if (!each.contains("issue") || string_at(each, "confidence").empty()) {
      return fail(ErrorKind::refused, "GitHub does not rank duplicates for this repository",
                  "Use search_issues instead.");
    }
    candidates.push_back({{"issue", issues::reference_to(member(each, "issue"))},
                          {"score", member(each, "score")},
                          {"confidence", string_at(each, "confidence")},
                          {"likely_duplicate", member(each, "likely_duplicate") == true}});
  }
  return api::Reply{.data = std::move(candidates), .pager = by_page(args, list.has_next())};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "find_duplicate",
       .title = "Find duplicates of an issue",
       .description = "Rank the issues that an existing one may duplicate. It changes nothing.",
       .toolset = "issues",
       .scopes = {"repo"},
       .items = {{.author = "issue/author",
                  .repository = "issue/repository",
                  .texts = {{"issue/title"}}}},
       .feature = "duplicate_detection"},
      {owner(), repo(), issues::issue_number(), page(), per_page(),
       api::optional("confidence_threshold", &Arguments::threshold,
                     "The lowest score to show, on GitHub's scale")},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::find_duplicate
