// Remembers that something has happened, as an empty file: a database takes too long to open.
#pragma once

#include <chrono>
#include <string_view>

#include "base/files.hpp"

namespace hubward::store {

inline constexpr std::chrono::days marker_lifetime{14};

/// Whether nobody has asked with this key before; among racing processes, one is told so. Where
/// nothing can be written, every time is the first. Old markers are removed once a day.
bool is_first_time(const Path& folder, std::string_view key,
                   std::chrono::system_clock::time_point now);

}  // namespace hubward::store
