#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward {

using Duration = std::chrono::milliseconds;
using SteadyClock = std::chrono::steady_clock;

/// Formats a wait for a message, rounded up: "45 seconds", "3 minutes".
std::string format_duration(Duration duration);

/// A deadline expires at a fixed time, or as soon as the caller cancels the work.
class Deadline {
 public:
  /// Code that blocks on something else checks its deadline this often.
  static constexpr Duration poll_interval{25};

  explicit Deadline(Duration timeout, std::stop_token cancellation = {})
      : timeout_(timeout),
        end_(SteadyClock::now() + timeout),
        cancellation_(std::move(cancellation)) {}

  /// Fails with `cancelled` or `timed_out` once the work has to stop.
  Result<> check() const;

  Result<> sleep(Duration duration) const;

  [[nodiscard]] Duration remaining() const;
  [[nodiscard]] const std::stop_token& cancellation() const { return cancellation_; }

  /// Returns a deadline for one step, which expires after `timeout` or with this deadline.
  [[nodiscard]] Deadline capped_at(Duration timeout) const {
    return Deadline(std::min(timeout, remaining()), cancellation_);
  }

 private:
  Duration timeout_;
  SteadyClock::time_point end_;
  std::stop_token cancellation_;
};

/// This callback receives one line for the user: a warning or a progress report.
using Notify = std::function<void(std::string_view message)>;

inline void ignore_progress(std::string_view /*message*/) {}

}  // namespace hubward
