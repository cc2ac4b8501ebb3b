// A browser exchanges a link's secret, once, for a key to the console. Only the newest link and the
// newest key are valid. Only digests are stored and compared, so the time that a comparison takes
// reveals nothing.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "base/secret.hpp"

namespace hubward::console {

inline constexpr std::chrono::minutes link_lifetime{5};

/// This class is thread-safe.
class SessionAuth {
 public:
  Secret new_link_secret(SteadyClock::time_point now);
  /// Exchanges a link's secret for the key.
  Result<Secret> redeem(std::string_view secret, SteadyClock::time_point now);
  [[nodiscard]] bool is_valid_key(std::string_view key) const;

 private:
  mutable std::mutex mutex_;
  std::string link_digest_;
  SteadyClock::time_point expiry_;
  bool is_used_ = false;
  std::string key_digest_;
};

}  // namespace hubward::console
