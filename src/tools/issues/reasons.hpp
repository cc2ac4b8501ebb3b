// What a change to an issue may carry besides its value: why, how surely, and whether it is only
// suggested.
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
  /// `object` with those that are given.
  [[nodiscard]] Json for_graphql(Json object) const;
  /// An object that has them and `value` under `key`, or `value` alone if there are none.
  [[nodiscard]] Json for_rest(std::string_view key, const std::string& value) const;
};

api::Binding<Reasons> rationale(bool is_required = false);
api::Binding<Reasons> confidence(bool is_required = false);
api::Binding<Reasons> is_suggestion(bool is_required = false);

/// For the header that servers want on which these are still a preview.
inline constexpr std::string_view suggestion_features = "update_issue_suggestions";

}  // namespace hubward::tools::issues
