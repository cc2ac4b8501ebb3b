// A large file holds most trigrams somewhere, and is the dearest to search in vain. So each blob
// also has a Bloom filter: a Bloom filter, with one hash, of its runs of six bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::index {

/// Fills a Bloom filter from one piece of text after another.
class BloomBuilder {
 public:
  explicit BloomBuilder(std::size_t text_size = 0);

  void take_in(std::string_view piece);

  [[nodiscard]] std::string_view bloom() const { return bloom_; }

 private:
  std::string bloom_;
  std::uint64_t window_ = 0;
};

/// A text, made ready to be looked for in many Bloom filters.
class BloomQuery {
 public:
  explicit BloomQuery(std::string_view text);

  [[nodiscard]] bool can_tell() const { return !hashes_.empty(); }
  /// False only if the text is not in the blob.
  [[nodiscard]] bool passes(std::string_view bloom) const;

 private:
  std::vector<std::uint32_t> hashes_;
};

}  // namespace hubward::index
