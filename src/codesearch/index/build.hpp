#pragma once

#include <span>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

/// Indexes `files` of the clone at `root` into new segments in `folder`. Uses up to 16 cores at low
/// priority, and at most about 400 MiB of memory.
Result<MappedSegments> build_segments(const Path& folder, const Path& root,
                                      std::span<const clone::Entry* const> files,
                                      const Deadline& deadline);

}  // namespace hubward::index
