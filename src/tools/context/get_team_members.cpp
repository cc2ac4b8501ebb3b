#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::get_team_members {
namespace {

struct Arguments {
  std::string org;
  std::string team_slug;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  return private_read(args.org);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  api::Reply reply{.data = Json::array(),
                   .pager = truncate_only("The team's page on GitHub shows the rest.")};
  const github::Route team = github::Route() / "orgs" / args.org / "teams" / args.team_slug;
  const github::StopReason stop = TRY(context.github.list(team / "members", [&](const Json& user) {
    reply.data.push_back(string_at(user, "login"));
    return true;
  }));
  if (stop == github::StopReason::too_many_pages) {
    reply.notes.emplace_back("The team has more members than one call reads.");
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_team_members",
       .title = "Get a team's members",
       .description = "List the logins of a team's members.",
       .toolset = "context",
       .scopes = {"read:org"},
       .items = shapes::no_prose()},
      {api::required("org", &Arguments::org, "", {.format = StringFormat::slug}),
       api::required("team_slug", &Arguments::team_slug, "", {.format = StringFormat::slug})},
      prepare, run);
}

}  // namespace hubward::tools::get_team_members
