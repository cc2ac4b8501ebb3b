// Updates an index's folder to match a commit. One process does so at a time, under a lock on the
// folder; the others then find the work done. Searches need no lock, because a mapped segment stays
// readable after its file is removed.
#pragma once

#include <functional>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

struct RefreshRequest {
  Path folder;
  /// This is the root of the clone.
  Path root;
  std::shared_ptr<const clone::Tree> tree;
  /// These segments have already been opened and verified.
  MappedSegments known;
  /// The refresh calls this if it is going to be slow.
  std::function<void()> on_delay = [] {};
};

/// Indexes the files that are in no segment. Removes segments that are damaged, foreign or mostly
/// out of date, and merges small ones.
Result<std::shared_ptr<const Catalog>> refresh_index(const RefreshRequest& request,
                                                     const Deadline& deadline);

}  // namespace hubward::index
