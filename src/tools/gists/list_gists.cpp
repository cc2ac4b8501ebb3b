#include "tools/api/paging.hpp"
#include "tools/gists/gist.hpp"

namespace hubward::tools::list_gists {
namespace {

struct Arguments : Paged {
  std::string username;
  std::string since;
};

/// The list counts as public, since each secret gist in it is marked private by itself.
Result<policy::Actions> prepare(Arguments& arguments, const api::Context& /*context*/) {
  return policy::Actions{
      {.repository = arguments.username, .visibility = policy::Visibility::everyone}};
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const github::Route account =
      arguments.username.empty() ? github::Route() : github::Route() / "users" / arguments.username;
  const github::Fetched list = TRY(
      context.github.fetch(arguments.paged((account / "gists").with("since", arguments.since))));
  Json found = Json::array();
  for (const Json& gist : list.body) {
    if (gist.is_object()) found.push_back(gists::gist_of(gist));
  }
  const auto pager = [by_gists = by_page(arguments, list.has_next())](
                         const Json& whole, std::size_t room) -> Result<api::Page> {
    api::Page page = TRY(by_gists(whole, room));
    for (Json& gist : page.data) gists::key_files_by_name(gist);
    return page;
  };
  return api::Reply{.data = std::move(found), .pager = pager};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_gists",
       .title = "List gists",
       .description = "List a user's gists, without their content.",
       .toolset = "gists",
       .mutability = api::Mutability::reads,
       .items = gists::gist_items()},
      {api::optional("username", &Arguments::username, "By default yours, secret ones too",
                     {.form = StringFormat::slug}),
       api::optional("since", &Arguments::since, "Updated after; ISO 8601",
                     {.form = StringFormat::time}),
       page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_gists
