// Recognises well-known tokens and private keys by their shape, in one pass over the text.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace hubward {

/// How every secret starts that spans lines.
inline constexpr std::string_view key_opening = "-----BEGIN ";

struct Finding {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// What it is, such as "GitHub token".
  std::string_view kind;
  /// False if only its place and its looks suggest that it is a secret.
  bool is_certain = true;
};

/// In order, and never overlapping. Published examples are left out.
std::vector<Finding> find_well_known_secrets(std::string_view text);

}  // namespace hubward
