#include "tools/api/repository_arguments.hpp"
#include "tools/repos/history.hpp"

namespace hubward::tools::get_release_by_tag {
namespace {

struct Arguments : InRepository {
  std::string tag;
};

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  return history::read_release(context.github,
                               arguments.route() / "releases" / "tags" / arguments.tag);
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_release_by_tag",
       .title = "Get a tag's release",
       .description = "Get a release with its notes and assets.",
       .toolset = "repos",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = history::whole_release().items(),
       .is_curated = true},
      {owner(), repo(), api::required("tag", &Arguments::tag, "", {.form = StringFormat::ref})},
      acts<Effect::read>, run);
}

}  // namespace hubward::tools::get_release_by_tag
