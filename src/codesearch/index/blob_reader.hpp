#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "codesearch/index/bloom_filter.hpp"
#include "codesearch/index/segment.hpp"

namespace hubward::index {

/// Computes the trigrams and Bloom filter of one file at a time, in 4 MiB whatever the file's size.
class BlobReader {
 public:
  /// A file with more distinct trigrams than this is not human-written text.
  static constexpr std::size_t max_trigrams = 200'000;

  BlobReader();

  /// Returns nullopt if the file does not hash to `id`, or if the deadline passes. Because of that
  /// check, the clone needs no lock while it is read.
  std::optional<Blob> read(const Path& file, const clone::ObjectId& id, const Deadline& deadline);

  /// Both describe the blob that was read last.
  [[nodiscard]] std::span<const Trigram> trigrams() const { return {found_.data(), count_}; }
  [[nodiscard]] std::string_view bloom() const { return count_ > 0 ? bloom_.bloom() : ""; }

 private:
  void add(std::string_view chunk);

  std::string chunk_;
  Trigram window_ = blank_window;
  std::vector<std::uint64_t> seen_;
  std::vector<Trigram> found_;
  std::size_t count_ = 0;
  BloomBuilder bloom_;
};

}  // namespace hubward::index
