#pragma once

#include <optional>
#include <string>

namespace hubward::index {

/// Every character that `(?i)` lets match in place of this one, and maybe more. Nothing for a
/// script in which ripgrep's version of Unicode may pair other letters than ours.
std::optional<std::u32string> in_any_case(char32_t character);

}  // namespace hubward::index
