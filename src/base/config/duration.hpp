// Durations are written as in Go (`90s`, `1h30m`, `1.5h`, `0`), and may also have days (`30d`).
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace hubward::config {

/// Returns nothing for a malformed or negative duration.
std::optional<std::chrono::milliseconds> parse_duration(std::string_view text);

/// Formats a duration in the largest unit that divides it.
std::string show_duration(std::chrono::milliseconds duration);

}  // namespace hubward::config
