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
  return fetch_page(context, args, args.route() / "branches", branch());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_branches",
                       .title = "List branches",
                       .description = "List a repository's branches and their head commits.",
                       .toolset = "repos",
                       .scopes = {"repo"},
                       .items = branch().items(),
                       .authored_by_writers = true},
                      {owner(), repo(), page(), per_page()}, repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::list_branches
