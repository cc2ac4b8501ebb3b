#include "tools/api/search.hpp"
#include "tools/repos/commit_shape.hpp"

namespace hubward::tools::search_commits {
namespace {

const api::Shape& match() {
  static const api::Shape shape = api::Shape(shapes::commit()).in_repo("repository/full_name");
  return shape;
}

Result<api::Reply> run(const SearchArgs& args, const api::Context& context) {
  return search_github(context, github::Route() / "search" / "commits", args.query, args, match());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "search_commits",
                       .title = "Search commits",
                       .description = "Search commit messages on default branches.",
                       .toolset = "repos",
                       .scopes = {"repo"},
                       .items = match().items("items")},
                      {query("e.g. 'crash repo:o/r author:ann committer-date:>2026-01-31'"),
                       sort({"author-date", "committer-date"}), order(), page(), per_page()},
                      search_action, run);
}

}  // namespace hubward::tools::search_commits
