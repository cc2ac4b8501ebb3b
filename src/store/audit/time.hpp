// Times in ISO 8601.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace hubward::store {

/// UTC, to the millisecond. It does not load the time zone.
std::string iso_time(std::chrono::system_clock::time_point time);

/// A day, optionally with `Thh:mm`, seconds and their fraction. Without `Z` or an offset it is
/// local time.
std::optional<std::chrono::system_clock::time_point> parse_iso_time(std::string_view text);

}  // namespace hubward::store
