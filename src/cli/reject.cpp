#include <fmt/format.h>

#include "cli/operator_context.hpp"

namespace hubward::cli::reject {
namespace {

Result<Exit> run(const Invocation& invocation) {
  return at_desk(invocation, [&](const Desk& desk) -> Result<Exit> {
    const std::string id = invocation.words.one("ID");
    if (const std::optional<enforce::Grant> grant = TRY(desk.clerk.end_grant(id))) {
      invocation.terminal.note(fmt::format("ended grant {}: {}.", grant->id, grant->scope.wording));
      return Exit::done;
    }
    TRY(desk.answer(TRY(desk.request(id)), {.approves = false}));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "reject",
          .summary = "Reject a request, or end a grant",
          .options = {{"ID", Takes::operand, "As `hubward approve` lists it"}},
          .run = run};
}

}  // namespace hubward::cli::reject
