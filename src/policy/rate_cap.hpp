#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "policy/action.hpp"

namespace hubward::policy {

struct Rates {
  std::int64_t issues_per_hour = 0;
  /// The repository on which new issues are capped, whichever tool files them.
  std::string tracker;
};

/// At most `limit` actions that share a `key` may happen within any `window`.
struct RateCap {
  std::string key;
  std::int64_t limit = 0;
  std::chrono::seconds window{};
  /// What to say once it is reached.
  std::string refusal;
};

std::optional<RateCap> rate_cap_for(const Action& action, const Rates& rates);

}  // namespace hubward::policy
