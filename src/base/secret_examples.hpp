// Distinguishes examples and placeholders from values that may be real secrets.
#pragma once

#include <cstddef>
#include <string_view>

namespace hubward {

/// Returns how many bytes of `value` mark it as an example: `EXAMPLE`, `xxxx`, or a token that its
/// vendor has published.
std::size_t example_length(std::string_view value);

/// Returns whether `value` is an example, a placeholder or a well-known default password.
bool is_placeholder(std::string_view value);

}  // namespace hubward
