#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/requests.hpp"

namespace hubward::cli::reject {
namespace {

Result<Exit> run(App& app) {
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
  return {.name = "reject",
          .summary = "Reject a request, or end a grant",
          .example = "hubward reject 3f9a1c",
          .settings = "http.state",
          .options = {{"ID", Arity::operand, "As `hubward approve` lists it"}},
          .run = run};
}

}  // namespace hubward::cli::reject
