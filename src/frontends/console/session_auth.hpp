// Who may use the console. A link's secret is exchanged, once, for a key. Only the newest link
// counts, and only the newest key. Digests are all that is kept and compared, so the time that a
// comparison takes tells nothing.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "base/secret.hpp"

namespace hubward::console {

inline constexpr std::chrono::minutes link_lifetime{5};

/// Any thread may use it.
class SessionAuth {
 public:
  Secret invite(SteadyClock::time_point now);
  /// Gives the key.
  Result<Secret> redeem(std::string_view secret, SteadyClock::time_point now);
  [[nodiscard]] bool admits(std::string_view key) const;

 private:
  mutable std::mutex mutex_;
  std::string link_digest_;
  SteadyClock::time_point expiry_;
  bool is_used_ = false;
  std::string key_digest_;
};

}  // namespace hubward::console
