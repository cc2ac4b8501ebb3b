#pragma once

#include <string>
#include <string_view>

namespace hubward::config {

/// A setting's flag may have `_` for `-`. Gives such a word in the usual spelling, with any
/// `=value` as it was, and every other word unchanged.
std::string in_usual_spelling(std::string_view word);

}  // namespace hubward::config
