// Assigns an issue to Copilot's coding agent.
#pragma once

#include "tools/issues/issue.hpp"
#include "tools/issues/reasons.hpp"

namespace hubward::tools::copilot {

struct AssignArgs : issues::IssueArgs, issues::Reasons {
  std::string base_ref;
  std::string custom_instructions;

  // The prepare step fills in the rest.
  std::string copilot_id;
  /// The response to `issue_query` before the assignment.
  Json before;
};

Result<policy::Actions> prepare_assignment(AssignArgs& args, const api::Context& context);
Result<api::Reply> assign(const AssignArgs& args, const api::Context& context);

std::vector<api::ItemSpec> assignment_items();

api::Binding<AssignArgs> base_ref();
api::Binding<AssignArgs> custom_instructions();

}  // namespace hubward::tools::copilot
