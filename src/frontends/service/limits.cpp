#include "frontends/service/limits.hpp"

namespace hubward::service {

std::optional<std::chrono::seconds> RateLimiter::take(SteadyClock::time_point now) {
  const std::scoped_lock lock(mutex_);
  const SteadyClock::time_point refilled_at = std::max(refilled_at_, now) + interval_;
  const SteadyClock::duration excess = refilled_at - now - std::chrono::minutes(1);
  if (excess.count() > 0) return std::chrono::ceil<std::chrono::seconds>(excess);
  refilled_at_ = refilled_at;
  return std::nullopt;
}

}  // namespace hubward::service
