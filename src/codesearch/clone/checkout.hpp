// A read cache of one ref of a repository, shared with other processes.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "codesearch/clone/clone.hpp"
#include "codesearch/clone/locked_tree.hpp"

namespace hubward::clone {

class Checkout {
 public:
  Checkout(Clone clone, Notify warn) : clone_(std::move(clone)), warn_(std::move(warn)) {}

  /// Starts this process's first update in the background, unless that has been done.
  void start();

  /// Waits for the first update. If that fails or is slow, an earlier commit serves, with a caveat.
  Result<LockedTree> open(const Deadline& deadline, const Notify& progress);

  /// Starts no update, and waits for none. Nothing if there is no whole commit to read.
  Result<std::optional<LockedTree>> open_if_usable(const Deadline& deadline);

  Result<Record> pull(const Deadline& deadline, const Notify& progress);

 private:
  Result<> await_first_update(const Deadline& deadline, const Notify& progress);
  [[nodiscard]] bool is_usable(const Record& record) const;
  Result<std::shared_ptr<const Tree>> tree_of(const std::string& commit, const Deadline& deadline);

  Clone clone_;
  Notify warn_;

  std::mutex mutex_;
  std::condition_variable first_update_ended_;
  bool updating_first_ = false;
  SteadyClock::time_point started_;
  std::string activity_;
  std::optional<Error> last_failure_;
  std::string tree_commit_;
  std::shared_ptr<const Tree> tree_;
  std::jthread first_update_;  ///< Last, so that it is stopped while the rest still exists.
};

}  // namespace hubward::clone
