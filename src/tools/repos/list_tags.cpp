#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::list_tags {
namespace {

struct Arguments : InRepository, Paged {};

const api::Shape& tag() {
  static const api::Shape shape{"name", "sha=commit/sha"};
  return shape;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  github::Fetched tags =
      TRY(context.github.fetch(arguments.paged(arguments.route() / "tags"), std::cref(tag())));
  return api::Reply{.data = std::move(tags.body), .pager = by_page(arguments, tags.has_next())};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "list_tags",
                       .title = "List tags",
                       .description = "List git tags and their commits.",
                       .toolset = "repos",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = tag().items(),
                       .is_curated = true},
                      {owner(), repo(), page(), per_page()}, acts<Effect::read>, run);
}

}  // namespace hubward::tools::list_tags
