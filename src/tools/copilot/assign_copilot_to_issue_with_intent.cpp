#include "tools/copilot/assignment.hpp"

namespace hubward::tools::assign_copilot_to_issue_with_intent {

api::Tool tool() {
  return api::declare(
      {.name = "assign_copilot_to_issue_with_intent",
       .title = "Assign Copilot, and say why",
       .description = "Have Copilot's coding agent work on an issue, or suggest that, and record "
                      "why. A suggestion takes neither base_ref nor custom_instructions along.",
       .toolset = "copilot_issue_intents",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"},
       .items = copilot::assignment_items()},
      {owner(), repo(), issues::issue_number(), copilot::base_ref(), copilot::custom_instructions(),
       issues::rationale(true), issues::confidence(true), issues::is_suggestion(true)},
      copilot::prepare_assignment, copilot::assign, inverses::copilot);
}

}  // namespace hubward::tools::assign_copilot_to_issue_with_intent
