#include "tools/api/repository_arguments.hpp"
#include "tools/repos/history.hpp"

namespace hubward::tools::get_release_by_tag {
namespace {

struct Arguments : RepoArgs {
  std::string tag;
};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  return history::read_release(context.github, args.route() / "releases" / "tags" / args.tag);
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
       .items = history::full_release().items(),
       .authored_by_writers = true},
      {owner(), repo(), api::required("tag", &Arguments::tag, "", {.format = StringFormat::ref})},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_release_by_tag
