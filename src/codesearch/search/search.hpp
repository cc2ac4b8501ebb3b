// Code search, with ripgrep as the judge of what matches. Files are read in the order of their
// paths, so results are stable and reading stops early. The index only spares ripgrep the files in
// which it would find nothing.
#pragma once

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "codesearch/clone/locked_tree.hpp"
#include "codesearch/index/index.hpp"
#include "codesearch/search/query.hpp"

namespace hubward::search {

/// Searches every tracked text file of the snapshot. It scans them all while `index` is null, or
/// not ready for this commit.
Result<Hits> find(const clone::LockedTree& snapshot, index::Index* index, const Query& query,
                  const Environment& environment, const Deadline& deadline);

}  // namespace hubward::search
