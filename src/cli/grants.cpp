#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/times.hpp"
#include "cli/user_only.hpp"
#include "frontends/console/queue.hpp"

namespace hubward::cli::grants {
namespace {

Result<Exit> change(App& app, const std::vector<enforce::Grant>& grants) {
  const ParsedArgs& args = app.args;
  if (args.has("--revoke") == args.has("--for") || (!args.has("ID") && !args.has("--all")))
    return fail(ErrorKind::usage, "give an id or --all, and either --revoke or --for");
  TRY(refuse_if_run_by_agent());
  const enforce::ApprovalService& service = *TRY(app.approvals());
  for (const enforce::Grant& grant : grants) {
    if (args.has("--revoke")) {
      TRY(service.end_grant(grant.id));
      app.terminal.note(fmt::format("ended grant {}: {}.", grant.id, grant.scope.description));
      continue;
    }
    const store::Time expiry = TRY(parse_expiry(args.value("--for")));
    TRY(service.change_expiry(grant, expiry));
    app.terminal.note(fmt::format("granted {}: {}.", time_left(expiry), grant.scope.description));
  }
  return Exit::done;
}

Result<Exit> run(App& app) {
  std::vector<enforce::Grant> grants = TRY(TRY(app.enforcer())->approvals().grants());
  if (const std::string id = app.args.value("ID"); app.args.has("ID")) {
    std::erase_if(grants, [&](const enforce::Grant& grant) {
      return !equal_ignoring_case(grant.id, trim(id));
    });
    if (grants.empty())
      return fail(ErrorKind::not_found, fmt::format("there is no grant {}", abridged(id)),
                  "`hubward grants` lists them.");
  }
  if (app.args.has("--revoke") || app.args.has("--for")) return change(app, grants);
  if (app.args.has("--json")) {
    app.terminal.print(to_text(console::grants_json(grants)));
    return Exit::done;
  }
  for (const auto& [id, scope, expiry] : grants)
    app.terminal.print(fmt::format("  {}: {}", time_left(expiry), scope.description), id);
  app.terminal.note(grants.empty()
                        ? "nothing is granted. `hubward approve ID --for 8h` makes a grant."
                        : "a grant answers a rule that asks, and lifts no denial. `hubward grants "
                          "ID --revoke` ends one.");
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "grants",
          .summary = "List what you have allowed in advance, or end or extend it",
          .example = "hubward grants 3f9a1c2e --revoke",
          .settings = "http.state",
          .options = {{"ID", Arity::optional_operand, "A grant's id"},
                      {"--all", Arity::none, "Change every grant"},
                      {"--revoke", Arity::none, "End it"},
                      {"--for", Arity::value, "Let it last this long from now, such as 8h"},
                      {"--json", Arity::none, "List as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::grants
