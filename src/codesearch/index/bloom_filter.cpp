#include "codesearch/index/bloom_filter.hpp"

#include <algorithm>

#include "base/descriptor.hpp"

namespace hubward::index {
namespace {

constexpr std::size_t ngram_length = 6;
/// For source code, this ratio sets about a third of the bits.
constexpr std::size_t text_bytes_per_bloom_byte = 12;
/// A filter of this size stays in the CPU cache while it is filled.
constexpr std::size_t max_bloom_size = 256_KiB;

/// Advances `window` by one byte, and hashes the n-gram that ends there.
std::uint32_t next_hash(std::uint64_t& window, char byte) {
  constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
  window = window << 8U | static_cast<unsigned char>(byte);
  return static_cast<std::uint32_t>((window << (64 - 8 * ngram_length)) * golden_ratio >> 32U);
}

std::size_t bit_for(std::uint32_t hash, std::size_t bloom_size) {
  return std::uint64_t{hash} * bloom_size * 8 >> 32U;
}

}  // namespace

BloomBuilder::BloomBuilder(std::size_t text_size)
    : bloom_(std::min(text_size / text_bytes_per_bloom_byte + 1, max_bloom_size), '\0') {}

void BloomBuilder::add(std::string_view chunk) {
  // Use local copies, because the compiler must assume that `bytes` aliases any member.
  auto* const bytes = reinterpret_cast<unsigned char*>(bloom_.data());
  const std::size_t size = bloom_.size();
  std::uint64_t window = window_;
  for (const char byte : chunk) {
    const std::size_t bit = bit_for(next_hash(window, byte), size);
    bytes[bit / 8] |= static_cast<unsigned char>(1U << bit % 8);
  }
  window_ = window;
}

BloomQuery::BloomQuery(std::string_view text) {
  std::uint64_t window = 0;
  for (std::size_t length = 0; const char byte : text) {
    const std::uint32_t hash = next_hash(window, byte);
    if (++length >= ngram_length) hashes_.push_back(hash);
  }
}

bool BloomQuery::may_match(std::string_view bloom) const {
  return bloom.empty() || std::ranges::all_of(hashes_, [bloom](std::uint32_t hash) {
           const std::size_t bit = bit_for(hash, bloom.size());
           return (static_cast<unsigned char>(bloom[bit / 8]) >> bit % 8 & 1) != 0;
         });
}

}  // namespace hubward::index
