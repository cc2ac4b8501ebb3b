// A catalog maps the segments of an index to the files of one commit.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "codesearch/index/mapping.hpp"
#include "codesearch/index/segment.hpp"

namespace hubward::index {

struct MappedSegment {
  /// Returns null if the file is not a valid segment.
  static std::shared_ptr<const MappedSegment> open(const Path& path);

  Path path;
  std::unique_ptr<Mapping> mapping;
  Segment segment;
  std::vector<Blob> blobs;
};

using MappedSegments = std::vector<std::shared_ptr<const MappedSegment>>;

/// A candidate is a file in which a pattern may match.
struct Candidate {
  std::string_view path;
  std::size_t size = 0;
  /// ripgrep might skip the file as binary when it walks the folder.
  bool maybe_binary = false;
};

class Catalog {
 public:
  Catalog(std::shared_ptr<const clone::Tree> tree, MappedSegments segments);

  [[nodiscard]] const std::shared_ptr<const clone::Tree>& tree() const { return tree_; }
  [[nodiscard]] const MappedSegments& segments() const { return segments_; }
  /// Returns the total size of the files that are not binary.
  [[nodiscard]] std::size_t text_size() const { return text_size_; }

  /// Returns, for each segment, how many of its blobs the commit uses.
  [[nodiscard]] const std::vector<std::size_t>& blobs_in_use() const { return blobs_in_use_; }
  /// Returns one file for each blob that is in no segment.
  [[nodiscard]] std::span<const clone::Entry* const> unindexed() const { return unindexed_; }

  /// Returns the candidates sorted by path, or nullopt if a segment turns out to be damaged.
  [[nodiscard]] std::optional<std::vector<Candidate>> candidates(const Plan& plan) const;

 private:
  /// A blob's position is its segment's number times `max_blobs`, plus its own number.
  using Position = std::uint32_t;

  std::shared_ptr<const clone::Tree> tree_;
  MappedSegments segments_;
  /// These parallel vectors list each file that is not binary, and the position of its blob. A file
  /// without trigrams has the position just after the last segment.
  std::vector<Candidate> files_;
  std::vector<Position> positions_;
  std::size_t text_size_ = 0;
  std::vector<std::size_t> blobs_in_use_;
  std::vector<const clone::Entry*> unindexed_;
};

}  // namespace hubward::index
