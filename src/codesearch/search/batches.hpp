#pragma once

#include "codesearch/search/collector.hpp"
#include "codesearch/search/file_searcher.hpp"

namespace hubward::search {

/// Searches `files` in batches on all cores, and gives their lines to `collector` in order until it
/// has enough.
Result<> search_in_batches(FileSearcher& searcher, Candidates files, Collector& collector,
                           const Deadline& deadline);

}  // namespace hubward::search
