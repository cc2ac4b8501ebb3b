#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace hubward::index {

/// A trigram is three adjacent bytes of one line, packed big-endian, with A to Z in lower case.
using Trigram = std::uint32_t;

inline constexpr Trigram trigram_count = 1U << 24U;

/// Returns `window` advanced by one byte.
constexpr Trigram shifted(Trigram window, char byte) {
  return (window << 8U | static_cast<unsigned char>(byte)) % trigram_count;
}

/// A window starts with this value, so that it yields no trigram until it has three bytes.
inline constexpr Trigram blank_window = shifted(shifted(shifted(0, '\n'), '\n'), '\n');

constexpr bool spans_lines(Trigram window) {
  return window >> 16U == '\n' || (window >> 8U & 0xFFU) == '\n' || (window & 0xFFU) == '\n';
}

inline std::vector<Trigram> trigrams_of(std::string_view text) {
  std::vector<Trigram> trigrams;
  for (Trigram window = blank_window; const char byte : text) {
    window = shifted(window, byte);
    if (!spans_lines(window)) trigrams.push_back(window);
  }
  return trigrams;
}

}  // namespace hubward::index
