#include "tools/issues/search.hpp"
#include "tools/issues/sub_issues.hpp"

namespace hubward::tools::sub_issue_write {

api::Tool tool() {
  using issues::SubIssueArgs;
  const std::vector<api::ItemSpec> items = issues::summary_shape().items();
  return api::declare<SubIssueArgs>(
      {.name = "sub_issue_write",
       .title = "Change sub-issues",
       .description = "Link, unlink or reorder an issue's sub-issues. An id is not an issue's "
                      "number: issue_read gives it.",
       .toolset = "issues",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .replaced_by = "issues_granular"},
      {owner(), repo(), issues::issue_number("The parent"),
       api::required("sub_issue_id", &SubIssueArgs::sub_issue_id, "", positive_int),
       api::optional("replace_parent", &SubIssueArgs::replace_parent,
                     "Lets add take it from another parent"),
       api::optional("after_id", &SubIssueArgs::after_id, "", positive_int),
       api::optional("before_id", &SubIssueArgs::before_id, "", positive_int)},
      {.description = "add, remove, or reprioritize (with after_id or before_id)",
       .limits = {.hides_choices = true}},
      {{"add", issues::prepare_link, issues::add_child, items, {}, inverses::link},
       {"remove", issues::prepare_link, issues::remove_child, items, {}, inverses::link},
       {"reprioritize",
        issues::prepare_move,
        issues::move_child,
        items,
        {},
        inverses::sub_issue_order}});
}

}  // namespace hubward::tools::sub_issue_write
