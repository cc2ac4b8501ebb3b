#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "base/deadline.hpp"

namespace hubward {

/// Runs jobs on threads that start on demand. The destructor finishes the remaining jobs.
class ThreadPool {
 public:
  explicit ThreadPool(std::size_t max_threads) : max_threads_(max_threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  void submit(std::function<void()> job);

  /// Returns once no job is left, or the deadline has passed.
  void await_idle(const Deadline& deadline);

 private:
  void work();

  std::size_t max_threads_;
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable became_idle_;
  std::deque<std::function<void()>> queue_;
  std::size_t unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace hubward
