#include "policy/rate_cap.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::policy {

std::optional<RateCap> rate_cap_for(const Action& action, const Rates& rates) {
  if (action.effect != Effect::create_issue ||
      !equal_ignoring_case(action.repository, rates.tracker)) {
    return std::nullopt;
  }
  return RateCap{
      .key = "create-issue " + lowered(action.repository),
      .limit = rates.issues_per_hour,
      .window = std::chrono::hours(1),
      .refusal = fmt::format("issue-creation rate limit reached ({}/hour)", rates.issues_per_hour),
  };
}

}  // namespace hubward::policy
