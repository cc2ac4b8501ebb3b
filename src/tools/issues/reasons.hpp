// Optional metadata of a change to an issue: its rationale, the agent's confidence, and whether the
// change is only a suggestion.
#pragma once

#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

struct Reasons {
  std::string rationale;
  std::string confidence;
  bool is_suggestion = false;

  [[nodiscard]] bool has_reasons() const {
    return !rationale.empty() || !confidence.empty() || is_suggestion;
  }
  /// Returns `object` plus the members that are set.
  [[nodiscard]] Json for_graphql(Json object) const;
  /// Returns an object with the set members and `value` at `key`, or just `value` if none is set.
  [[nodiscard]] Json for_rest(std::string_view key, const std::string& value) const;
};

api::Binding<Reasons> rationale();
api::Binding<Reasons> confidence();
api::Binding<Reasons> is_suggestion();

/// Servers on which suggestions are still a preview need this in the features header.
inline constexpr std::string_view suggestion_features = "update_issue_suggestions";

}  // namespace hubward::tools::issues
