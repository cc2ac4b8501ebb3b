// A network splits its input anywhere, and no parser's result may depend on where.
#pragma once

#include <array>
#include <string_view>

namespace hubward::fuzz {

/// Returns the sizes of the pieces to try. The last one varies with the input.
inline std::array<std::size_t, 2> piece_sizes(std::string_view input) {
  return {1, 2 + std::hash<std::string_view>()(input) % 100};
}

inline std::string_view take_piece(std::string_view& input, std::size_t size) {
  const std::string_view piece = input.substr(0, size);
  input.remove_prefix(piece.size());
  return piece;
}

}  // namespace hubward::fuzz
