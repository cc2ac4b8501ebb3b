// These tools search long texts, for which the standard library's `find` functions are too slow.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace hubward {

class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members) {
    for (const char c : members) has_.at(static_cast<unsigned char>(c)) = true;
  }

  static constexpr ByteSet alphanumeric_or(std::string_view punctuation) {
    ByteSet set(punctuation);
    for (char c = '0'; c <= 'z'; ++c)
      set.has_.at(static_cast<unsigned char>(c)) |= is_alphanumeric(c);
    return set;
  }

  [[nodiscard]] constexpr bool has(char c) const { return has_[static_cast<unsigned char>(c)]; }

  /// Returns the position of the first member from `at` on, or the size of the text.
  [[nodiscard]] constexpr std::size_t find(std::string_view text, std::size_t at = 0) const {
    while (at < text.size() && !has(text[at])) ++at;
    return at;
  }

  /// Works like `find`, for the first byte that is no member.
  [[nodiscard]] constexpr std::size_t skip(std::string_view text, std::size_t at = 0) const {
    while (at < text.size() && has(text[at])) ++at;
    return at;
  }

 private:
  std::array<bool, 256> has_{};
};

/// A list of strings is compared with a text all at once, by a table for each of the first bytes.
template <std::size_t count>
class PrefixList {
 public:
  constexpr explicit PrefixList(const std::array<std::string_view, count>& prefixes)
      : prefixes_(prefixes) {
    mismatches_.fill(~Word{0});
    for (std::size_t index = 0; index < count; ++index) {
      const Mask bit = Mask{1} << index;
      const std::string_view prefix = prefixes.at(index);
      for (std::size_t at = 0; at < depth; ++at) {
        if (at < prefix.size()) {
          masks_.at(at).at(static_cast<unsigned char>(prefix[at])) |= bit;
        } else {
          for (Mask& mask : masks_.at(at)) mask |= bit;
        }
      }
      add_to_mismatches(prefix);
    }
  }

  /// Returns the index of the first entry that `text` starts with.
  [[nodiscard]] std::optional<std::size_t> match(std::string_view text) const {
    for (Mask left = text.size() >= depth ? possible_at(&text.front()) : all; left != 0;
         left &= left - 1) {
      const auto index = static_cast<std::size_t>(std::countr_zero(left));
      if (text.starts_with(prefixes_[index])) return index;
    }
    return std::nullopt;
  }

  /// Returns the length of the first entry that `text` starts with, or 0.
  [[nodiscard]] std::size_t match_length(std::string_view text) const {
    const std::optional<std::size_t> index = match(text);
    return index ? prefixes_[*index].size() : 0;
  }

  struct Occurrence {
    std::size_t at = 0;
    std::size_t index = 0;
  };

  /// Returns the first position from `at` on where an entry starts.
  [[nodiscard]] std::optional<Occurrence> find(std::string_view text, std::size_t at = 0) const {
    // Byte n of `failed` says which lengths of entries cannot start at `next + n - 7`.
    Word carry = ~Word{0} >> 8U;
    for (std::size_t next = at; next + width <= text.size(); next += width, at = next - width + 1) {
      Word failed = std::exchange(carry, 0);
#pragma GCC unroll 8
      for (std::size_t n = 0; n < width; ++n) {
        const Word mismatches = mismatches_[static_cast<unsigned char>(text[next + n])];
        failed |= mismatches << (8 * n);
        if (n > 0) carry |= mismatches >> (8 * (width - n));
      }
      for (Word left = ~failed; left != 0; left &= left - 1) {
        const std::size_t start =
            next + static_cast<std::size_t>(std::countr_zero(left)) / 8 - (width - 1);
        if (const auto index = match(text.substr(start))) return Occurrence{start, *index};
      }
    }
    for (; at < text.size(); ++at) {
      if (const auto index = match(text.substr(at))) return Occurrence{at, *index};
    }
    return std::nullopt;
  }

 private:
  using Mask = std::uint64_t;
  static_assert(count < 64);
  static constexpr Mask all = (Mask{1} << count) - 1;
  static constexpr std::size_t depth = 3;

  /// `find` is a shift-or search over this many bytes, in which entries of one length share a bit.
  using Word = std::uint64_t;
  static constexpr std::size_t width = sizeof(Word);

  constexpr void add_to_mismatches(std::string_view prefix) {
    const std::size_t length_bit = std::min(prefix.size(), width) - 1;
    for (std::size_t at = 0; at < width; ++at) {
      const Word bit = Word{1} << (8 * (width - 1 - at) + length_bit);
      if (at < prefix.size()) {
        mismatches_.at(static_cast<unsigned char>(prefix[at])) &= ~bit;
      } else {
        for (Word& mismatches : mismatches_) mismatches &= ~bit;
      }
    }
  }

  [[nodiscard]] Mask possible_at(const char* text) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(text);
    return masks_[0][bytes[0]] & masks_[1][bytes[1]] & masks_[2][bytes[2]];
  }

  std::array<std::string_view, count> prefixes_;
  std::array<std::array<Mask, 256>, depth> masks_{};
  /// A byte's entry has a bit for each position and each length of entries that it does not fit.
  std::array<Word, 256> mismatches_{};
};

/// The compiler turns each operation on these sixteen bytes into one instruction of SSE2 or NEON.
using ByteVector = char __attribute__((vector_size(16)));

inline ByteVector load_bytes(const char* bytes) {
  ByteVector vector;
  std::memcpy(&vector, bytes, sizeof vector);
  return vector;
}

/// Calls `visit` with each position that `filter` passes, in order. The filter gets a pointer, and
/// compares the vectors at up to `reach` bytes past it. The last few positions are not filtered, so
/// `visit` has to check each position itself.
void for_each_filtered(std::string_view text, std::size_t reach, const auto& filter,
                       const auto& visit) {
  static_assert(std::endian::native == std::endian::little);
  const auto visit_half = [&](std::size_t start, std::uint64_t passed) {
    for (passed &= 0x0101'0101'0101'0101U; passed != 0; passed &= passed - 1) {
      visit(start + static_cast<std::size_t>(std::countr_zero(passed)) / 8);
    }
  };
  std::size_t at = 0;
  for (; at + reach + sizeof(ByteVector) <= text.size(); at += sizeof(ByteVector)) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(filter(text.data() + at));
    if ((low | high) == 0) continue;
    visit_half(at, low);
    visit_half(at + 8, high);
  }
  for (; at < text.size(); ++at) visit(at);
}

/// Calls `visit` with each position where `part` starts, in order. `visit` returns the position
/// from which the search goes on. `part` must not be empty.
void for_each_occurrence(std::string_view text, std::string_view part, const auto& visit) {
  const std::size_t middle = part.size() / 2;
  const std::size_t last = part.size() - 1;
  const auto filter = [=, a = part.front(), b = part[middle], c = part.back()](const char* bytes) {
    return (load_bytes(bytes) == a) & (load_bytes(bytes + middle) == b) &
           (load_bytes(bytes + last) == c);
  };
  std::size_t next = 0;
  for_each_filtered(text, last, filter, [&](std::size_t at) {
    if (at >= next && text.substr(at).starts_with(part)) next = visit(at);
  });
}

std::size_t count_line_breaks(std::string_view text);

}  // namespace hubward
