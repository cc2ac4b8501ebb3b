#include "tools/api/search.hpp"
#include "tools/repos/history.hpp"

namespace hubward::tools::search_commits {
namespace {

const api::Shape& hit() {
  static const api::Shape shape = api::Shape(history::commit()).in("repository/full_name");
  return shape;
}

Result<api::Reply> run(const SearchArgs& arguments, const api::Context& context) {
  return find_on_github(context, github::Route() / "search" / "commits", arguments.query, arguments,
                        hit());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "search_commits",
                       .title = "Search commits",
                       .description = "Search commit messages on default branches.",
                       .toolset = "repos",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = hit().items("items")},
                      {query("e.g. 'crash repo:o/r author:ann committer-date:>2026-01-31'"),
                       sort({"author-date", "committer-date"}), order(), page(), per_page()},
                      reads_anywhere, run);
}

}  // namespace hubward::tools::search_commits
