// These functions parse and format times for the user.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "store/store.hpp"

namespace hubward::cli {

using Time = std::chrono::system_clock::time_point;

/// Parses the value of `--since`, which is an age or a time.
Result<Time> parse_since(std::string_view text);

/// Parses the value of `--for`, and returns the time at which that is over.
Result<store::Time> parse_expiry(std::string_view text);

std::string format_local_time(Time time);

/// Returns "permanently", or a text such as "for another 5 minutes".
std::string time_left(store::Time expiry);

}  // namespace hubward::cli
