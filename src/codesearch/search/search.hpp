// Code search, whose matches are always those of ripgrep. Files are read in path order, so
// results are stable and reading stops early. The index only skips files that cannot match.
#pragma once

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "codesearch/clone/locked_tree.hpp"
#include "codesearch/index/index.hpp"
#include "codesearch/search/query.hpp"

namespace hubward::search {

/// Searches every tracked text file of the tree. Falls back to a full scan if `index` is null or is
/// not ready for this commit.
Result<Results> find(const clone::LockedTree& locked, index::Index* index, const Query& query,
                     const Environment& environment, const Deadline& deadline);

}  // namespace hubward::search
