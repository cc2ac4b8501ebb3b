// A large file contains most trigrams somewhere, and is the costliest false candidate. So each blob
// also has a Bloom filter of its six-byte substrings, with one hash function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::index {

/// Fills a Bloom filter from consecutive chunks of text.
class BloomBuilder {
 public:
  explicit BloomBuilder(std::size_t text_size = 0);

  void add(std::string_view chunk);

  [[nodiscard]] std::string_view bloom() const { return bloom_; }

 private:
  std::string bloom_;
  std::uint64_t window_ = 0;
};

/// Hashes a text once, so that it can be tested against many Bloom filters.
class BloomQuery {
 public:
  explicit BloomQuery(std::string_view text);

  [[nodiscard]] bool is_selective() const { return !hashes_.empty(); }
  /// Returns false only if the text is not in the blob.
  [[nodiscard]] bool may_match(std::string_view bloom) const;

 private:
  std::vector<std::uint32_t> hashes_;
};

}  // namespace hubward::index
