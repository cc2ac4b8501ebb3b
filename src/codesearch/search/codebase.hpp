// A codebase is one ref of one repository: its clone, and the index that is kept in step with it.
#pragma once

#include <thread>

#include "codesearch/clone/cache.hpp"
#include "codesearch/clone/shared_clone.hpp"
#include "codesearch/search/search.hpp"

namespace hubward::search {

class Codebase {
 public:
  Codebase(clone::Clone clone, const clone::Cache& cache, const Notify& warn);

  /// Starts cloning and indexing in the background. Call this once, from one thread.
  void start();

  Result<clone::LockedTree> open(const Deadline& deadline, const Notify& progress);

  /// Also waits a while for the index, so that the next search can use it.
  Result<clone::Record> pull(const Deadline& deadline, const Notify& progress);

  /// `locked` must come from `open`.
  Result<Results> find(const clone::LockedTree& locked, const Query& query,
                       const Environment& environment, const Deadline& deadline) {
    return search::find(locked, &index_, query, environment, deadline);
  }

  [[nodiscard]] const clone::CachedRefFolders& cache_entry() const { return cache_entry_; }

 private:
  clone::CachedRefFolders cache_entry_;
  index::Index index_;
  clone::SharedClone clone_;
  std::jthread starter_;  ///< Declared last, so that the thread is joined first.
};

}  // namespace hubward::search
