#pragma once

#include <span>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

/// Reads `files` of the clone at `root` into new segments in `folder`. It uses up to 16 cores, at
/// low priority, and holds about 400 MiB at most.
Result<MappedSegments> build_segments(const Path& folder, const Path& root,
                                      std::span<const clone::Entry* const> files,
                                      const Deadline& deadline);

}  // namespace hubward::index
