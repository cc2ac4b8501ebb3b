#include "tools/api/paging.hpp"

namespace hubward::tools::get_teams {
namespace {

struct Arguments {
  std::string user;
};

constexpr std::string_view teams_query = R"(
query($login: String!) {
  user(login: $login) {
    organizations(first: 100) {
      pageInfo { hasNextPage }
      nodes {
        login
        teams(first: 100, userLogins: [$login]) {
          pageInfo { hasNextPage }
          nodes { name slug description }
        }
      }
    }
  }
})";

bool has_more(const Json& connection) { return member(connection, "pageInfo/hasNextPage") == true; }

/// Each item is private to the organisation that it names.
Result<policy::Actions> prepare(Arguments& /*args*/, const api::Context& /*context*/) {
  return policy::Actions{{.visibility = policy::Visibility::personal}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  std::string login = args.user;
  if (login.empty()) {
    const Json me = TRY(context.github.get(github::Route() / "user"));
    login = string_at(me, "login");
  }
  const Json data = TRY(context.github.graphql({teams_query, {{"login", login}}}));
  const Json& organisations = member(data, "user/organizations");

  api::Reply reply{.data = Json::array(),
                   .pager = truncate_only("The user's profile on GitHub shows the rest.")};
  bool is_partial = has_more(organisations);
  for (const Json& organisation : member(organisations, "nodes")) {
    if (organisation.is_null()) continue;
    Json teams = Json::array();
    for (const Json& team : member(organisation, "teams/nodes")) {
      teams.push_back({{"name", string_at(team, "name")},
                       {"slug", string_at(team, "slug")},
                       {"description", string_at(team, "description")}});
    }
    is_partial |= has_more(member(organisation, "teams"));
    reply.data.push_back({{"org", string_at(organisation, "login")}, {"teams", std::move(teams)}});
  }
  if (is_partial) {
    reply.notes.emplace_back("Only the first 100 organisations, and 100 teams of each, are shown.");
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_teams",
       .title = "Get teams",
       .description = "List a user's teams, by organisation.",
       .toolset = "context",
       .scopes = {"read:org"},
       .items = {{.author = "org",
                  .repository = "org",
                  .texts = {{"teams/name", api::TextKind::phrase}, {"teams/description"}}}}},
      {api::optional("user", &Arguments::user, "Login; yours by default",
                     {.format = StringFormat::slug})},
      prepare, run);
}

}  // namespace hubward::tools::get_teams
