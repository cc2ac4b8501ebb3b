#include "base/thread_pool.hpp"

namespace hubward {

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  work_arrived_.notify_all();
}

void ThreadPool::submit(std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(job));
  if (++unfinished_ > threads_.size() && threads_.size() < max_threads_) {
    threads_.emplace_back([this] { work(); });
  }
  work_arrived_.notify_one();
}

void ThreadPool::await_idle(const Deadline& deadline) {
  std::unique_lock lock(mutex_);
  while (unfinished_ > 0 && deadline.check()) became_idle_.wait_for(lock, Deadline::poll_interval);
}

void ThreadPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return closing_ || !queue_.empty(); });
    if (queue_.empty()) return;
    std::function<void()> job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    std::exchange(job, nullptr)();
    lock.lock();
    if (--unfinished_ == 0) became_idle_.notify_all();
  }
}

}  // namespace hubward
