#include "base/byte_search.hpp"

#include <algorithm>

namespace hubward {

std::size_t count_line_breaks(std::string_view text) {
  // Each of the sixteen counters has one byte, which may be signed.
  constexpr std::size_t block_size = 127 * sizeof(ByteVector);
  std::size_t total = 0;
  for (; text.size() >= block_size; text.remove_prefix(block_size)) {
    ByteVector counters = {};
    for (std::size_t at = 0; at < block_size; at += sizeof(ByteVector)) {
      counters -= std::bit_cast<ByteVector>(load_bytes(text.data() + at) == '\n');
    }
    for (const std::uint8_t count : std::bit_cast<std::array<std::uint8_t, 16>>(counters)) {
      total += count;
    }
  }
  return total + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

}  // namespace hubward
