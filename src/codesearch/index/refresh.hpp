// Brings the folder of an index in line with a commit. One process does so at a time, under a lock
// on the folder; the others then find the work done. Searches need no lock, since a segment that
// has been mapped stays readable when its file is removed.
#pragma once

#include <functional>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

struct Refresh {
  Path folder;
  /// Of the clone.
  Path root;
  std::shared_ptr<const clone::Tree> tree;
  /// What has been opened and checked before.
  MappedSegments known;
  /// Called if this is going to take a while.
  std::function<void()> on_delay = [] {};
};

/// Reads the files that no segment has. Removes segments that are damaged, foreign or mostly out
/// of date, and merges small ones.
Result<std::shared_ptr<const Catalog>> refreshed(const Refresh& refresh, const Deadline& deadline);

}  // namespace hubward::index
