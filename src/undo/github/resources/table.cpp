#include <algorithm>
#include <array>

#include "undo/github/resources/resources.hpp"

namespace hubward::undo::resources {

const ResourceKind* find_kind(std::string_view name) {
  static constexpr std::array all = {&issue,
                                     &new_issue,
                                     &sub_issues,
                                     &blockers,
                                     &pull,
                                     &new_pull,
                                     &merge,
                                     &answer,
                                     &comment,
                                     &reaction,
                                     &pending_review,
                                     &submitted_review,
                                     &thread,
                                     &discussion_comment,
                                     &branch,
                                     &files,
                                     &label,
                                     &star,
                                     &subscription,
                                     &gist,
                                     &new_project,
                                     &project_item,
                                     &project_value,
                                     &project_field,
                                     &project_view,
                                     &status_update,
                                     &ref,
                                     &comment_text,
                                     &removed_reaction,
                                     &hidden_comment,
                                     &new_ruleset,
                                     &property_values,
                                     &property_definitions};
  const auto* const found = std::ranges::find(all, name, &ResourceKind::name);
  return found == all.end() ? nullptr : *found;
}

}  // namespace hubward::undo::resources
