#include "tools/api/paging.hpp"
#include "tools/gists/gist.hpp"

namespace hubward::tools::list_gists {
namespace {

struct Arguments : PageArgs {
  std::string username;
  std::string since;
};

/// The list counts as public, since each secret gist in it is marked private by itself.
Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return policy::Actions{{.repository = args.username, .visibility = policy::Visibility::public_}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route account =
      args.username.empty() ? github::Route() : github::Route() / "users" / args.username;
  const github::FetchedPage list =
      TRY(context.github.fetch(args.paged((account / "gists").with("since", args.since))));
  Json found = Json::array();
  for (const Json& gist : list.body) {
    if (gist.is_object()) found.push_back(gists::shaped_gist(gist));
  }
  const auto pager = [by_gists = by_page(args, list.has_next())](
                         const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page = TRY(by_gists(whole, budget));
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
       .items = gists::gist_shape().items()},
      {api::optional("username", &Arguments::username, "By default yours, secret ones too",
                     {.format = StringFormat::slug}),
       api::optional("since", &Arguments::since, "Updated after; ISO 8601",
                     {.format = StringFormat::time}),
       page(), per_page()},
      prepare, run);
}

}  // namespace hubward::tools::list_gists
