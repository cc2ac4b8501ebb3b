#include "tools/api/search.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::search_users {
namespace {

Result<api::Reply> run(const SearchArgs& args, const api::Context& context) {
  const std::string terms =
      has_qualifier(args.query, "type") ? args.query : "type:user " + args.query;
  return search_github(context, github::Route() / "search" / "users", terms, args, shapes::user());
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "search_users",
                       .title = "Search users",
                       .description = "Find GitHub users by name or profile.",
                       .toolset = "users",
                       .scopes = {"repo"},
                       .items = shapes::user().items("items")},
                      {query("GitHub search syntax, e.g. 'location:oslo followers:>100'"),
                       sort({"followers", "repositories", "joined"}), order(), page(), per_page()},
                      search_action, run);
}

}  // namespace hubward::tools::search_users
