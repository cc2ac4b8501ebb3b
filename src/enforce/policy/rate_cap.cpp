#include "enforce/policy/rate_cap.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::policy {

std::vector<RateCap> rate_caps_for(const Actions& actions, const Rates& rates) {
  using namespace std::chrono_literals;
  std::vector<RateCap> caps;
  // One command may start gh many times. The actions of a tool all have the same, null, invocation.
  std::vector<const Invocation*> counted;
  for (const Action& action : actions) {
    if (!changes_github(action.effect) || action.effect == Effect::push ||
        action.repository.starts_with('/')) {
      continue;
    }
    if (action.effect == Effect::create_issue && !rates.issue_repository.empty() &&
        equal_ignoring_case(action.repository, rates.issue_repository)) {
      caps.push_back(
          {"create-issue " + lowered(action.repository), rates.issues_per_hour, 1h,
           fmt::format("issue-creation rate limit reached ({}/hour)", rates.issues_per_hour)});
    }
    if (std::ranges::find(counted, action.invocation.get()) != counted.end()) continue;
    counted.push_back(action.invocation.get());
    const auto cap = [&](std::string_view unit, std::int64_t limit, std::chrono::seconds window) {
      caps.push_back(
          {fmt::format("writes per {}", unit), limit, window,
           fmt::format("the cap on writes is reached (limits.writes_per_{} = {})", unit, limit),
           true});
    };
    cap("minute", rates.writes_per_minute, 1min);
    cap("hour", rates.writes_per_hour, 1h);
  }
  return caps;
}

}  // namespace hubward::policy
