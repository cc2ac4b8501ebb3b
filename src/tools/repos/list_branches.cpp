#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_branches {
namespace {

struct Arguments : RepoArgs, PageArgs {};

const api::Shape& branch() {
  static const api::Shape shape{"name", "sha=commit/sha", "protected"};
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  github::FetchedPage branches =
      TRY(context.github.fetch(args.paged(args.route() / "branches"), std::cref(branch())));
  return api::Reply{.data = std::move(branches.body), .pager = by_page(args, branches.has_next())};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_branches",
                       .title = "List branches",
                       .description = "List a repository's branches and their head commits.",
                       .toolset = "repos",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = branch().items(),
                       .authored_by_writers = true},
                      {owner(), repo(), page(), per_page()}, repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::list_branches
