#include "base/deadline.hpp"

#include <thread>

#include "base/text.hpp"

namespace hubward {

std::string format_duration(Duration duration) {
  const auto seconds = static_cast<std::size_t>(
      std::chrono::ceil<std::chrono::seconds>(std::max(duration, Duration(1))).count());
  constexpr std::size_t day = 86'400;
  if (seconds > 2 * day) return pluralize((seconds + day - 1) / day, "day");
  if (seconds > day / 8) return pluralize((seconds + 3599) / 3600, "hour");
  return seconds < 120 ? pluralize(seconds, "second") : pluralize((seconds + 59) / 60, "minute");
}

Result<> Deadline::check() const {
  if (cancellation_.stop_requested()) return fail(ErrorKind::cancelled, "cancelled");
  if (SteadyClock::now() >= end_) {
    return fail(ErrorKind::timed_out, "timed out after " + format_duration(timeout_));
  }
  return {};
}

Result<> Deadline::sleep(Duration duration) const {
  const auto wake = SteadyClock::now() + duration;
  while (SteadyClock::now() < wake) {
    TRY(check());
    std::this_thread::sleep_until(std::min(wake, SteadyClock::now() + poll_interval));
  }
  return check();
}

Duration Deadline::remaining() const {
  return std::max(Duration(0), std::chrono::ceil<Duration>(end_ - SteadyClock::now()));
}

}  // namespace hubward
