// Formats and parses times in ISO 8601.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace hubward::store {

/// Returns UTC to the millisecond, without loading the time zone.
std::string iso_time(std::chrono::system_clock::time_point time);

/// Accepts a date, optionally with `Thh:mm`, seconds and their fraction. A time without `Z` or an
/// offset is local.
std::optional<std::chrono::system_clock::time_point> parse_iso_time(std::string_view text);

}  // namespace hubward::store
