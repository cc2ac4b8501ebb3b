#include "tools/checkout/clone_access.hpp"

namespace hubward::tools::github_pull_latest {
namespace {

constexpr std::size_t short_id_length = 7;

using Arguments = api::RepoRef;

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  return clone_read(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const clone::Record latest = TRY(pull_clone(args, context));
  return api::Reply{.data = {{"branch", latest.branch},
                             {"sha", latest.commit.substr(0, short_id_length)},
                             {"latest_commit", latest.subject}}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_pull_latest",
       .title = "Update the clone",
       .description = "Bring the cached clone that the code tools read up to the newest commit of "
                      "its branch. Use it after a push or merge, or if cloning failed.",
       .toolset = "checkout",
       .scopes = {"repo"},
       .time_limit = clone_timeout,
       .items = {{.texts = {{"latest_commit"}}}}},
      {clone_repo(), clone_ref()}, prepare, run);
}

}  // namespace hubward::tools::github_pull_latest
