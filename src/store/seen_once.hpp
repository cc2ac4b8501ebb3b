// Records that something has happened as an empty file, since a database takes too long to open.
#pragma once

#include <chrono>
#include <string_view>

#include "base/files.hpp"

namespace hubward::store {

inline constexpr std::chrono::days marker_lifetime{14};

/// Returns true the first time that a key is seen, to exactly one of any racing processes. If
/// nothing can be written, it always returns true. Old markers are removed once a day.
bool is_first_time(const Path& folder, std::string_view key,
                   std::chrono::system_clock::time_point now);

}  // namespace hubward::store
