#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_tags {
namespace {

struct Arguments : RepoArgs, PageArgs {};

const api::Shape& tag() {
  static const api::Shape shape{"name", "sha=commit/sha"};
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  return fetch_page(context, args, args.route() / "tags", tag());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_tags",
                       .title = "List tags",
                       .description = "List git tags and their commits.",
                       .toolset = "repos",
                       .scopes = {"repo"},
                       .items = tag().items(),
                       .authored_by_writers = true},
                      {owner(), repo(), page(), per_page()}, repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::list_tags
