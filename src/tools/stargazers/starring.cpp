// star_repository and unstar_repository. Whoever can see a repository can see who has starred it.
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

github::Route star_on(const InRepository& place) {
  return github::Route() / "user" / "starred" / place.owner / place.repo;
}

undo::ResourceEdit starring(const InRepository& place, Json outcome) {
  return {.kind = undo::resources::star,
          .address = {{"repository", place.full_name()}},
          .outcome = std::move(outcome)};
}

Result<api::Reply> give_star(const InRepository& place, const api::Context& context) {
  TRY(context.trail.follow(starring(place, {{"star", true}}),
                           [&] { return context.github.put(star_on(place), Json()); }));
  return api::Reply{.data = "Successfully starred repository " + place.full_name()};
}

Result<api::Reply> take_star_back(const InRepository& place, const api::Context& context) {
  TRY(context.trail.follow(starring(place, Json()),
                           [&] { return context.github.remove(star_on(place)); }));
  return api::Reply{.data = "Successfully unstarred repository " + place.full_name()};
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
                      {owner(), repo()}, acts<Effect::change>, give_star, inverses::star);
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
                      {owner(), repo()}, acts<Effect::change>, take_star_back, inverses::star);
}

}  // namespace unstar_repository
}  // namespace hubward::tools
