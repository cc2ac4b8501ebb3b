// Limits the work of interpreting shell text. A loop or a doubling variable can cost far more than
// the text's size suggests. Work is counted in units, so that a verdict does not depend on the
// machine's load; the time limit is only a fallback.
#pragma once

#include <algorithm>
#include <chrono>

#include "base/deadline.hpp"

namespace hubward::shell {

struct Limits {
  /// One unit is about one byte produced.
  std::size_t units = 64'000'000;
  Duration time = std::chrono::seconds(3);
};

class Budget {
 public:
  static constexpr std::size_t units_per_word = 32;
  static constexpr std::size_t units_per_command = 100;
  static constexpr std::size_t units_per_file = 1'000;

  explicit Budget(Limits limits)
      : left_(limits.units),
        deadline_(SteadyClock::now() + limits.time),
        soft_deadline_(deadline_ - (limits.time * 3 / 4)) {}

  /// Returns false if the budget is spent, in which case the caller must skip the work.
  bool spend(std::size_t units) {
    constexpr std::size_t units_between_clock_reads = 100'000;
    const std::size_t before = left_;
    left_ -= std::min(left_, units);
    if (before / units_between_clock_reads != left_ / units_between_clock_reads) {
      const SteadyClock::time_point now = SteadyClock::now();
      is_late_ = now > soft_deadline_;
      if (now > deadline_) left_ = 0;
    }
    return !is_spent();
  }

  [[nodiscard]] bool is_spent() const { return left_ <= reserved_; }

  /// Returns whether `run_capped` work has used a quarter of its share or of the time limit. The
  /// rest should then go only to the statements that matter.
  [[nodiscard]] bool is_low() const { return left_ < low_mark_ || (is_late_ && low_mark_ > 0); }

  /// Runs work that may be left unfinished, with at most half of the remaining budget.
  void run_capped(const auto& work) {
    if (is_spent()) return;
    const std::size_t reserved = reserved_;
    const std::size_t low_mark = low_mark_;
    const std::size_t share = (left_ - reserved) / 2;
    reserved_ = left_ - share;
    low_mark_ = std::max(low_mark, left_ - (share / 4));
    work();
    reserved_ = reserved;
    low_mark_ = low_mark;
  }

 private:
  std::size_t left_;
  std::size_t low_mark_ = 0;
  std::size_t reserved_ = 0;
  SteadyClock::time_point deadline_;
  SteadyClock::time_point soft_deadline_;
  bool is_late_ = false;
};

}  // namespace hubward::shell
