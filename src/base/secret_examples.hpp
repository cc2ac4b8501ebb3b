// Tells the values that only stand for a secret from those that may be one.
#pragma once

#include <cstddef>
#include <string_view>

namespace hubward {

/// How many bytes of `value` mark it as an example: `EXAMPLE`, `xxxx`, or a token that its vendor
/// has published.
std::size_t example_length(std::string_view value);

/// Whether `value` is an example, a placeholder or a well-known default password.
bool is_placeholder(std::string_view value);

}  // namespace hubward
