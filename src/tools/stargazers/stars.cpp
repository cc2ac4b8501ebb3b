// star_repository and unstar_repository. Whoever can see a repository can see who has starred it.
#include <fmt/format.h>

#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

template <bool is_starred>
Result<api::Reply> set_star(const RepoArgs& args, const api::Context& context) {
  const github::Route route = github::Route() / "user" / "starred" / args.owner / args.repo;
  const undo::ResourceEdit edit{.kind = undo::resources::star,
                                .address = {{"repository", args.full_name()}},
                                .new_state = is_starred ? Json{{"star", true}} : Json()};
  TRY(context.write_recorder.record_edit(edit, [&] {
    return is_starred ? context.github.put(route, Json()) : context.github.remove(route);
  }));
  return api::Reply{.data = fmt::format("Successfully {} repository {}",
                                        is_starred ? "starred" : "unstarred", args.full_name())};
}

}  // namespace

namespace star_repository {

api::Tool tool() {
  return api::declare({.name = "star_repository",
                       .title = "Star a repository",
                       .description = "Star a repository.",
                       .toolset = "stargazers",
                       .mutability = api::Mutability::adds,
                       .scopes = {"repo"}},
                      {owner(), repo()}, repo_action<Effect::change>, set_star<true>,
                      inverses::star);
}

}  // namespace star_repository

namespace unstar_repository {

api::Tool tool() {
  return api::declare({.name = "unstar_repository",
                       .title = "Unstar a repository",
                       .description = "Take your star off a repository.",
                       .toolset = "stargazers",
                       .mutability = api::Mutability::changes,
                       .scopes = {"repo"}},
                      {owner(), repo()}, repo_action<Effect::change>, set_star<false>,
                      inverses::star);
}

}  // namespace unstar_repository
}  // namespace hubward::tools
