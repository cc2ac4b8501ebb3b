#pragma once

#include <optional>

namespace hubward::index {

/// Returns every character that `(?i)` matches for this one, and possibly more. Returns nullopt for
/// a script whose case pairs may differ between ripgrep's Unicode version and ours.
std::optional<std::u32string> case_variants(char32_t character);

}  // namespace hubward::index
