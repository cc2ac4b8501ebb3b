#include "cli/times.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/format.h>

#include "base/config/duration.hpp"
#include "base/deadline.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/storage.hpp"
#include "store/audit/time.hpp"

namespace hubward::cli {

Result<Time> parse_since(std::string_view text) {
  if (const std::optional<Time> time = store::parse_iso_time(text)) return *time;
  if (const std::optional<Duration> age = config::parse_duration(text)) {
    const auto now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
    return Time(now - std::min(*age, now.time_since_epoch()));
  }
  return fail(ErrorKind::usage, fmt::format("--since cannot be \"{}\"", abridged(text)),
              "Give a duration such as 90m or 7d, or a time such as 2025-03-01 or "
              "2025-03-01T14:30.");
}

Result<store::Time> parse_expiry(std::string_view text) {
  const auto time = config::parse_duration(text);
  if (!time || *time < std::chrono::seconds(1))
    return fail(ErrorKind::usage, "--for takes a duration such as 30m or 8h");
  return std::min(enforce::system_time() + std::chrono::floor<std::chrono::seconds>(*time),
                  store::never);
}

std::string format_local_time(Time time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%F %T", localtime_r(&seconds, &local))};
}

std::string time_left(store::Time expiry) {
  return expiry == store::never ? "permanently"
                                : "for another " + format_duration(expiry - enforce::system_time());
}

}  // namespace hubward::cli
