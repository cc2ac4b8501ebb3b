#include <fmt/format.h>

#include "cli/operator_context.hpp"

namespace hubward::cli::reject {
namespace {

Result<Exit> run(const Invocation& invocation) {
  return with_operator_context(invocation, [&](const OperatorContext& context) -> Result<Exit> {
    const std::string id = invocation.words.one("ID");
    if (const std::optional<enforce::Grant> grant = TRY(context.approval_service.end_grant(id))) {
      invocation.terminal.note(fmt::format("ended grant {}: {}.", grant->id, grant->scope.wording));
      return Exit::done;
    }
    TRY(context.answer(TRY(context.request(id)), {.approves = false}));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "reject",
          .summary = "Reject a request, or end a grant",
          .options = {{"ID", Arity::operand, "As `hubward approve` lists it"}},
          .run = run};
}

}  // namespace hubward::cli::reject
