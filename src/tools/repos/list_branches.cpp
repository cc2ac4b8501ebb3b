#include "tools/api/shape.hpp"
#include "tools/common/paging.hpp"

namespace hubward::tools::list_branches {
namespace {

struct Arguments : InRepository, Paged {};

const gate::Shape& branch() {
  static const gate::Shape shape{"name", "sha=commit/sha", "protected"};
  return shape;
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  github::Fetched branches = TRY(
      context.github.fetch(arguments.paged(arguments.route() / "branches"), std::cref(branch())));
  return gate::Reply{.data = std::move(branches.body),
                     .pager = by_page(arguments, branches.has_next())};
}

}  // namespace

gate::Tool tool() {
  return gate::declare({.name = "list_branches",
                        .title = "List branches",
                        .description = "List a repository's branches and their head commits.",
                        .toolset = "repos",
                        .nature = gate::Nature::reads,
                        .scopes = {"repo"},
                        .items = branch().items(),
                        .is_curated = true},
                       {owner(), repo(), page(), per_page()}, acts<Effect::read>, run);
}

}  // namespace hubward::tools::list_branches
