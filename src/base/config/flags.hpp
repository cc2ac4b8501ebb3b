#pragma once

#include <string>
#include <string_view>

namespace hubward::config {

/// A setting's flag may be typed with `_` for `-`. Returns such a flag with dashes, and leaves any
/// `=value` and every other argument unchanged.
std::string canonical_flag(std::string_view word);

}  // namespace hubward::config
