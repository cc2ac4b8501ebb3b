// Lengths of time as Go programs take them: `90s`, `1h30m`, `1.5h`, `0`. Also `30d`.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace hubward::config {

/// Nothing for a malformed or negative one.
std::optional<std::chrono::milliseconds> parse_duration(std::string_view text);

/// In the largest unit that divides it.
std::string show_duration(std::chrono::milliseconds duration);

}  // namespace hubward::config
