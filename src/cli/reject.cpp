#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/requests.hpp"

namespace hubward::cli::reject {
namespace {

constexpr std::string_view clear_choices = "exited all";

Result<Exit> clear(App& app) {
  const std::string which =
      TRY(config::parse_choice(clear_choices, app.args.value("--clear"), "--clear"));
  const enforce::ApprovalService& service = *TRY(app.approvals());
  std::size_t count = 0;
  for (const enforce::ApprovalRequest& request : TRY(service.waiting())) {
    if (which != "all" && !request.is_orphaned()) continue;
    TRY(service.dismiss(request));
    ++count;
  }
  app.terminal.note(fmt::format("took {} out of the queue.", pluralize(count, "request")));
  return Exit::done;
}

Result<Exit> run(App& app) {
  if (app.args.has("ID") == app.args.has("--clear"))
    return fail(ErrorKind::usage, "reject takes either an id or --clear");
  if (app.args.has("--clear")) return clear(app);
  const std::string id = app.args.value("ID");
  if (const std::optional<enforce::Grant> grant = TRY(TRY(app.approvals())->end_grant(id))) {
    app.terminal.note(fmt::format("ended grant {}: {}.", grant->id, grant->scope.description));
    return Exit::done;
  }
  TRY(answer_request(app, TRY(find_request(app, id)), {.approves = false}));
  return Exit::done;
}

}  // namespace

Command command() {
  return {
      .name = "reject",
      .summary = "Reject a request, or end a grant",
      .example = "hubward reject 3f9a1c",
      .settings = "http.state",
      .options =
          {{"ID", Arity::optional_operand, "As `hubward approve` lists it"},
           {"--clear", Arity::value,
            "Instead, empty the queue without answers: of the agents that have exited, or of all",
            "", clear_choices}},
      .run = run};
}

}  // namespace hubward::cli::reject
