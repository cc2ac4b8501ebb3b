#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_branches {
namespace {

struct Arguments : InRepository, Paged {};

const api::Shape& branch() {
  static const api::Shape shape{"name", "sha=commit/sha", "protected"};
  return shape;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  github::Fetched branches = TRY(
      context.github.fetch(arguments.paged(arguments.route() / "branches"), std::cref(branch())));
  return api::Reply{.data = std::move(branches.body),
                    .pager = by_page(arguments, branches.has_next())};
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
                       .is_curated = true},
                      {owner(), repo(), page(), per_page()}, acts<Effect::read>, run);
}

}  // namespace hubward::tools::list_branches
