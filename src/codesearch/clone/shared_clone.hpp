// A read-only clone of one ref of a repository, shared with other processes.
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

class SharedClone {
 public:
  SharedClone(Clone clone, Notify warn) : clone_(std::move(clone)), warn_(std::move(warn)) {}

  /// Starts this process's first update in the background. Later calls do nothing.
  void start();

  /// Waits for the first update. If that fails or is slow, returns an earlier commit with a caveat.
  Result<LockedTree> open(const Deadline& deadline, const Notify& progress);

  /// Neither starts nor waits for an update. Returns nullopt if there is no complete commit.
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
  std::jthread first_update_;  ///< Declared last, so that the thread is joined first.
};

}  // namespace hubward::clone
