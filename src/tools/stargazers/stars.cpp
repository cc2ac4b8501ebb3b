// star_repository and unstar_repository. Whoever can see a repository can see who has starred it.
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

github::Route star_route(const RepoArgs& repository) {
  return github::Route() / "user" / "starred" / repository.owner / repository.repo;
}

undo::ResourceEdit star_edit(const RepoArgs& repository, Json outcome) {
  return {.kind = undo::resources::star,
          .address = {{"repository", repository.full_name()}},
          .new_state = std::move(outcome)};
}

Result<api::Reply> add_star(const RepoArgs& repository, const api::Context& context) {
  TRY(context.write_recorder.record_edit(star_edit(repository, {{"star", true}}), [&] {
    return context.github.put(star_route(repository), Json());
  }));
  return api::Reply{.data = "Successfully starred repository " + repository.full_name()};
}

Result<api::Reply> remove_star(const RepoArgs& repository, const api::Context& context) {
  TRY(context.write_recorder.record_edit(star_edit(repository, Json()), [&] {
    return context.github.remove(star_route(repository));
  }));
  return api::Reply{.data = "Successfully unstarred repository " + repository.full_name()};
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
                      {owner(), repo()}, repo_action<Effect::change>, add_star, inverses::star);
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
                      {owner(), repo()}, repo_action<Effect::change>, remove_star, inverses::star);
}

}  // namespace unstar_repository
}  // namespace hubward::tools
