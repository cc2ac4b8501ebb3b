#pragma once

#include <span>
#include <string>
#include <vector>

#include "codesearch/index/segment.hpp"

namespace hubward::index {

/// A segment in the making.
class SegmentBuilder {
 public:
  /// No trigram may be given twice.
  void add(Blob blob, std::span<const Trigram> trigrams, std::string_view bloom);

  [[nodiscard]] std::size_t blob_count() const { return blobs_.size(); }
  [[nodiscard]] std::size_t bytes_held() const {
    return posting_count_ * sizeof(std::uint32_t) + sieves_.size();
  }

  /// The segment's bytes. The draft is then empty.
  std::string finish();

 private:
  std::vector<Blob> blobs_;
  std::string sieves_;
  /// By a trigram's first byte: its other two, and below them the blob's number. Each such bucket
  /// is small enough to be sorted within the processor's cache.
  std::array<std::vector<std::uint32_t>, 256> buckets_;
  std::size_t posting_count_ = 0;
};

}  // namespace hubward::index
