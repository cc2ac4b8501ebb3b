// The index of one clone, which a background thread keeps up to date.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

class Index {
 public:
  using Commit = std::shared_ptr<const clone::Tree>;

  /// `on_refreshed` runs on the index's thread after each refresh, whether or not it succeeded.
  Index(Path folder, Path root, Notify warn, std::function<void()> on_refreshed);

  /// Starts indexing the commit, unless that has already been tried.
  void ensure_indexed(const Commit& commit);
  /// Checks the index's files again, for example after damage was found.
  void force_refresh(const Commit& commit);

  /// Returns when no work is left or the deadline passes.
  void wait(const Deadline& deadline);

  /// Returns null unless the commit is indexed, or becomes so within a short wait.
  std::shared_ptr<const Catalog> catalog_of(const Commit& commit);

 private:
  void request(const Commit& commit);
  void run_worker(const std::stop_token& stop);

  Path folder_;
  Path root_;
  Notify warn_;
  std::function<void()> on_refreshed_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Commit wanted_;
  std::size_t requests_made_ = 0;
  std::size_t requests_done_ = 0;
  bool is_slow_ = false;
  std::shared_ptr<const Catalog> catalog_;
  std::jthread worker_;  ///< Declared last, so that the thread is joined first.
};

}  // namespace hubward::index
