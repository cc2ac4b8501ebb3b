// Links, unlinks and reorders sub-issues.
#pragma once

#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct SubIssueArgs : IssueArgs {
  std::int64_t sub_issue_id = 0;
  bool replace_parent = false;
  std::optional<std::int64_t> after_id;
  std::optional<std::int64_t> before_id;
  /// The undo address of the parent that the sub-issue leaves, if the prepare step finds one.
  Json former_parent;

  [[nodiscard]] Json request() const { return {{"sub_issue_id", sub_issue_id}}; }
};

Result<policy::Actions> prepare_link(SubIssueArgs& args, const api::Context& context);
Result<policy::Actions> prepare_move(SubIssueArgs& args, const api::Context& context);
Result<api::Reply> add_child(const SubIssueArgs& args, const api::Context& context);
Result<api::Reply> remove_child(const SubIssueArgs& args, const api::Context& context);
Result<api::Reply> move_child(const SubIssueArgs& args, const api::Context& context);

}  // namespace hubward::tools::issues
