// Recognises well-known tokens and private keys by their shape, in one pass over the text.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace hubward {

/// Every secret that spans several lines starts with this.
inline constexpr std::string_view pem_prefix = "-----BEGIN ";

struct SecretMatch {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// The kind is a description such as "GitHub token".
  std::string_view kind;
  /// This is false if only the context and the look of the value suggest a secret.
  bool is_certain = true;
};

/// Returns matches in order, never overlapping. Published examples are left out.
std::vector<SecretMatch> find_well_known_secrets(std::string_view text);

}  // namespace hubward
