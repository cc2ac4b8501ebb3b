#include "tools/api/search.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::search_orgs {
namespace {

Result<api::Reply> run(const SearchArgs& arguments, const api::Context& context) {
  const std::string terms =
      has_qualifier(arguments.query, "type") ? arguments.query : "type:org " + arguments.query;
  return find_on_github(context, github::Route() / "search" / "users", terms, arguments,
                        shapes::user());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "search_orgs",
                       .title = "Search organisations",
                       .description = "Find GitHub organisations by name or profile.",
                       .toolset = "orgs",
                       .mutability = api::Mutability::reads,
                       .scopes = {"read:org"},
                       .items = shapes::user().items("items")},
                      {query("GitHub search syntax, e.g. 'location:oslo repos:>10'"),
                       sort({"followers", "repositories", "joined"}), order(), page(), per_page()},
                      reads_anywhere, run);
}

}  // namespace hubward::tools::search_orgs
