#include <fmt/format.h>

#include "tools/api/shared_shapes.hpp"
#include "tools/repos/new_repository.hpp"

namespace hubward::tools::fork_repository {
namespace {

struct Arguments : RepoArgs, NewRepository {};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  const std::string fork = TRY(args.destination(args.repo, context));
  const auto visibility =
      args.organization.empty() ? policy::Visibility::personal : policy::Visibility::unknown;
  return policy::Actions{
      {.effect = Effect::fork, .repository = args.full_name()},
      {.effect = Effect::create_repository, .repository = fork, .visibility = visibility}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json request = Json::object();
  if (!args.organization.empty()) request["organization"] = args.organization;
  const Json fork = TRY(context.github.post(args.route() / "forks", request));
  // GitHub answers 202 at once, and picks another name if this one is taken.
  return api::Reply{
      .data = shapes::id_and_url(fork),
      .notes = {fmt::format("The fork is {}. GitHub fills a new one in the background, so its "
                            "files may take some minutes to appear.",
                            string_at(fork, "full_name"))}};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "fork_repository",
                       .title = "Fork a repository",
                       .description = "Fork a repository.",
                       .toolset = "repos",
                       .mutability = api::Mutability::adds,
                       .scopes = {"repo"}},
                      {owner(), repo(), NewRepository::binding()}, prepare, run,
                      inverses::new_repository);
}

}  // namespace hubward::tools::fork_repository
