#include "tools/api/search.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::search_orgs {
namespace {

Result<api::Reply> run(const SearchArgs& args, const api::Context& context) {
  const std::string terms =
      has_qualifier(args.query, "type") ? args.query : "type:org " + args.query;
  return search_github(context, github::Route() / "search" / "users", terms, args, shapes::user());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "search_orgs",
                       .title = "Search organisations",
                       .description = "Find GitHub organisations by name or profile.",
                       .toolset = "orgs",
                       .scopes = {"read:org"},
                       .items = shapes::user().items("items")},
                      {query("GitHub search syntax, e.g. 'location:oslo repos:>10'"),
                       sort({"followers", "repositories", "joined"}), order(), page(), per_page()},
                      search_action, run);
}

}  // namespace hubward::tools::search_orgs
