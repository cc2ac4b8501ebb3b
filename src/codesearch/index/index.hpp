// The index of one clone, kept up in the background.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "codesearch/index/catalog.hpp"

namespace hubward::index {

class Index {
 public:
  using Commit = std::shared_ptr<const clone::Tree>;

  /// `tidy` is called on the index's thread after each refresh, however that ended.
  Index(Path folder, Path root, Notify warn, std::function<void()> tidy);

  /// Starts to index the commit, unless that has been tried.
  void follow(const Commit& commit);
  /// Goes over the index's files once more, as after damage.
  void renew(const Commit& commit);

  /// Returns once no work is left, or time has run out.
  void await(const Deadline& deadline);

  /// Null if the index does not have this commit, and is not about to.
  std::shared_ptr<const Catalog> catalog_of(const Commit& commit);

 private:
  void request(const Commit& commit);
  void keep_up(const std::stop_token& stop);

  Path folder_;
  Path root_;
  Notify warn_;
  std::function<void()> tidy_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Commit wanted_;
  std::size_t requests_made_ = 0;
  std::size_t requests_met_ = 0;
  bool is_slow_ = false;
  std::shared_ptr<const Catalog> catalog_;
  std::jthread keeper_;  ///< Last, so that it is stopped while the rest still exists.
};

}  // namespace hubward::index
