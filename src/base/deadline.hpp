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

/// "45 seconds", "3 minutes": rounded up, for telling someone how long to wait.
std::string format_duration(Duration duration);

/// When a piece of work has to stop: at a fixed time, or as soon as its caller cancels it.
class Deadline {
 public:
  /// How often work that waits for something else looks at its deadline.
  static constexpr Duration tick{25};

  explicit Deadline(Duration allowed, std::stop_token cancellation = {})
      : allowed_(allowed),
        end_(SteadyClock::now() + allowed),
        cancellation_(std::move(cancellation)) {}

  /// Fails with `cancelled` or `timed_out` once the work has to stop.
  Result<> check() const;

  Result<> sleep(Duration duration) const;

  [[nodiscard]] Duration remaining() const;

  /// The deadline for one step, which may take `allowed` at most.
  [[nodiscard]] Deadline within(Duration allowed) const {
    return Deadline(std::min(allowed, remaining()), cancellation_);
  }

 private:
  Duration allowed_;
  SteadyClock::time_point end_;
  std::stop_token cancellation_;
};

/// Takes one line for a person: a warning, or word of how long work is getting on.
using Notify = std::function<void(std::string_view message)>;

inline void ignore_progress(std::string_view /*message*/) {}

}  // namespace hubward
