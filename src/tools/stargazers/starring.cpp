// star_repository and unstar_repository. Whoever can see a repository can see who has starred it.
#include "tools/common/arguments.hpp"
#include "tools/resources/resources.hpp"

namespace hubward::tools {
namespace {

github::Route star_on(const InRepository& place) {
  return github::Route() / "user" / "starred" / place.owner / place.repo;
}

gate::Edit starring(const InRepository& place, Json outcome) {
  return {.aspect = aspects::star,
          .address = {{"repository", place.full_name()}},
          .outcome = std::move(outcome)};
}

Result<gate::Reply> give_star(const InRepository& place, const gate::Context& context) {
  TRY(context.trail.follow(starring(place, {{"star", true}}),
                           [&] { return context.github.put(star_on(place), Json()); }));
  return gate::Reply{.data = "Successfully starred repository " + place.full_name()};
}

Result<gate::Reply> take_star_back(const InRepository& place, const gate::Context& context) {
  TRY(context.trail.follow(starring(place, Json()),
                           [&] { return context.github.remove(star_on(place)); }));
  return gate::Reply{.data = "Successfully unstarred repository " + place.full_name()};
}

}  // namespace

namespace star_repository {

gate::Tool tool() {
  return gate::declare({.name = "star_repository",
                        .title = "Star a repository",
                        .description = "Star a repository.",
                        .toolset = "stargazers",
                        .nature = gate::Nature::adds,
                        .scopes = {"repo"}},
                       {owner(), repo()}, acts<Effect::change>, give_star, inverses::star);
}

}  // namespace star_repository

namespace unstar_repository {

gate::Tool tool() {
  return gate::declare({.name = "unstar_repository",
                        .title = "Unstar a repository",
                        .description = "Take your star off a repository.",
                        .toolset = "stargazers",
                        .nature = gate::Nature::changes,
                        .scopes = {"repo"}},
                       {owner(), repo()}, acts<Effect::change>, take_star_back, inverses::star);
}

}  // namespace unstar_repository
}  // namespace hubward::tools
