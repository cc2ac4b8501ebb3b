#pragma once

#include <span>
#include <string>
#include <vector>

#include "codesearch/index/segment.hpp"

namespace hubward::index {

class SegmentBuilder {
 public:
  /// `trigrams` must not contain duplicates.
  void add(Blob blob, std::span<const Trigram> trigrams, std::string_view bloom);

  [[nodiscard]] std::size_t blob_count() const { return blobs_.size(); }
  [[nodiscard]] std::size_t bytes_held() const {
    return posting_count_ * sizeof(std::uint32_t) + blooms_.size();
  }

  /// Returns the segment's bytes, and leaves the builder empty.
  std::string finish();

 private:
  std::vector<Blob> blobs_;
  std::string blooms_;
  /// A trigram's first byte selects a bucket. A posting has the other two bytes in its high half
  /// and the blob's number in its low half. Each bucket is small enough to sort in the CPU cache.
  std::array<std::vector<std::uint32_t>, 256> buckets_;
  std::size_t posting_count_ = 0;
};

}  // namespace hubward::index
