// A codebase is one ref of one repository: its clone, and the index that is kept in step with it.
#pragma once

#include <thread>

#include "codesearch/clone/cache.hpp"
#include "codesearch/clone/checkout.hpp"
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
  Result<Hits> find(const clone::LockedTree& snapshot, const Query& query,
                    const Environment& environment, const Deadline& deadline) {
    return search::find(snapshot, &index_, query, environment, deadline);
  }

  [[nodiscard]] const clone::Slot& slot() const { return slot_; }

 private:
  clone::Slot slot_;
  index::Index index_;
  clone::Checkout checkout_;
  std::jthread starter_;  ///< Declared last, so that the thread is joined first.
};

}  // namespace hubward::search
