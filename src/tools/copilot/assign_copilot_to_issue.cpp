#include "tools/copilot/assignment.hpp"

namespace hubward::tools::assign_copilot_to_issue {

api::Tool tool() {
  return api::declare(
      {.name = "assign_copilot_to_issue",
       .title = "Assign Copilot to an issue",
       .description = "Have Copilot's coding agent work on an issue and open a pull request.",
       .toolset = "copilot",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"},
       .items = copilot::assignment_items()},
      {owner(), repo(), issues::issue_number(), copilot::base_ref(),
       copilot::custom_instructions()},
      copilot::prepare_assignment, copilot::assign, inverses::copilot);
}

}  // namespace hubward::tools::assign_copilot_to_issue
