// Ties the segments of an index to the files of one commit.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "codesearch/index/mapping.hpp"
#include "codesearch/index/segment.hpp"

namespace hubward::index {

/// A segment in its file.
struct MappedSegment {
  /// Null for a file that is no sound segment.
  static std::shared_ptr<const MappedSegment> open(const Path& path);

  Path path;
  std::unique_ptr<Mapping> mapping;
  Segment segment;
  std::vector<Blob> blobs;
};

using MappedSegments = std::vector<std::shared_ptr<const MappedSegment>>;

/// A file in which a pattern may match.
struct Candidate {
  std::string_view path;
  std::size_t size = 0;
  /// Whether ripgrep, walking the folder, might skip it as binary.
  bool is_doubtful = false;
};

class Catalog {
 public:
  Catalog(std::shared_ptr<const clone::Tree> tree, MappedSegments mapped_segments);

  [[nodiscard]] const std::shared_ptr<const clone::Tree>& tree() const { return tree_; }
  [[nodiscard]] const MappedSegments& mapped_segments() const { return mapped_segments_; }
  /// Of all files but the binary ones.
  [[nodiscard]] std::size_t text_size() const { return text_size_; }

  /// For each volume, how many of its blobs serve the commit.
  [[nodiscard]] const std::vector<std::size_t>& blobs_in_use() const { return blobs_in_use_; }
  /// One file for each blob that no volume has.
  [[nodiscard]] std::span<const clone::Entry* const> unread() const { return unread_; }

  /// By path. Nothing if a segment turns out to have been damaged.
  [[nodiscard]] std::optional<std::vector<Candidate>> candidates(const Plan& plan) const;

 private:
  /// A blob's place, counting `most_blobs` for each volume.
  using Place = std::uint32_t;

  std::shared_ptr<const clone::Tree> tree_;
  MappedSegments mapped_segments_;
  /// Every file that is not binary, and beside it where its trigrams are. Those that have none are
  /// placed just after the last volume.
  std::vector<Candidate> files_;
  std::vector<Place> places_;
  std::size_t text_size_ = 0;
  std::vector<std::size_t> blobs_in_use_;
  std::vector<const clone::Entry*> unread_;
};

}  // namespace hubward::index
