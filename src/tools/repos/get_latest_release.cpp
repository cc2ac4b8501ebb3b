#include "tools/api/repository_arguments.hpp"
#include "tools/repos/history.hpp"

namespace hubward::tools::get_latest_release {
namespace {

Result<api::Reply> run(const RepoArgs& args, const api::Context& context) {
  Result<api::Reply> reply =
      history::read_release(context.github, args.route() / "releases" / "latest");
  if (!reply && reply.error().status == 404) {
    reply.error().next_step.insert(0, "It may have no full release; see list_releases. ");
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "get_latest_release",
                       .title = "Get the latest release",
                       .description = "Get the latest release that is not a draft or prerelease.",
                       .toolset = "repos",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = history::full_release().items(),
                       .authored_by_writers = true},
                      {owner(), repo()}, repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_latest_release
