#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "enforce/policy/action.hpp"

namespace hubward::policy {

struct Rates {
  std::int64_t issues_per_hour = 0;
  /// New issues are capped on this repository, whichever tool files them.
  std::string issue_repository;
  std::int64_t writes_per_minute = 0;
  std::int64_t writes_per_hour = 0;
};

/// At most `limit` actions that share a `key` may happen within any `window`.
struct RateCap {
  std::string key;
  std::int64_t limit = 0;
  std::chrono::seconds window{};
  /// This message is shown once the cap is reached.
  std::string refusal;
  bool is_on_every_write = false;
};

/// Returns the caps that one call or command counts against. A plain push counts against none.
std::vector<RateCap> rate_caps_for(const Actions& actions, const Rates& rates);

}  // namespace hubward::policy
