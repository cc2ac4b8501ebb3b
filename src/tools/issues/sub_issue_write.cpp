#include "tools/issues/hits.hpp"
#include "tools/issues/nesting.hpp"

namespace hubward::tools::sub_issue_write {

gate::Tool tool() {
  using issues::Nesting;
  const std::vector<gate::Items> items = issues::hit().items();
  return gate::declare<Nesting>(
      {.name = "sub_issue_write",
       .title = "Change sub-issues",
       .description = "Link, unlink or reorder an issue's sub-issues. An id is not an issue's "
                      "number: issue_read gives it.",
       .toolset = "issues",
       .nature = gate::Nature::changes,
       .scopes = {"repo"},
       .replaced_by = "issues_granular"},
      {owner(), repo(), issues::issue_number("The parent"),
       gate::required("sub_issue_id", &Nesting::sub_issue_id, "", a_number),
       gate::optional("replace_parent", &Nesting::replace_parent,
                      "Lets add take it from another parent"),
       gate::optional("after_id", &Nesting::after_id, "", a_number),
       gate::optional("before_id", &Nesting::before_id, "", a_number)},
      {.description = "add, remove, or reprioritize (with after_id or before_id)",
       .limits = {.hides_choices = true}},
      {{"add", issues::prepare_link, issues::add_child, items, {}, inverses::link},
       {"remove", issues::prepare_link, issues::remove_child, items, {}, inverses::link},
       {"reprioritize", issues::prepare_move, issues::move_child, items, {}, inverses::order}});
}

}  // namespace hubward::tools::sub_issue_write
