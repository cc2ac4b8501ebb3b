// These limits apply to each caller of a server.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "base/deadline.hpp"

namespace hubward::service {

/// This limit keeps one caller from taking all the threads.
inline constexpr std::size_t max_requests_per_caller = 64;

/// The limiter allows a burst of `per_minute` requests, and then that rate, evenly spaced.
class RateLimiter {
 public:
  explicit RateLimiter(std::int64_t per_minute)
      : interval_(SteadyClock::duration(std::chrono::minutes(1)) / per_minute) {}

  /// Returns nullopt if the request may pass, or else how long to wait.
  std::optional<std::chrono::seconds> take(SteadyClock::time_point now);

 private:
  SteadyClock::duration interval_;
  std::mutex mutex_;
  SteadyClock::time_point refilled_at_;
};

/// Increments a counter for as long as it lives.
class ScopedCount {
 public:
  explicit ScopedCount(std::atomic<std::size_t>& count) : count_(count) { ++count_; }
  ScopedCount(const ScopedCount&) = delete;
  ScopedCount& operator=(const ScopedCount&) = delete;
  ~ScopedCount() { --count_; }

 private:
  std::atomic<std::size_t>& count_;
};

}  // namespace hubward::service
