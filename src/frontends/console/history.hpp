// The audit log's newest calls in memory, packed so that all of them can be searched at each key
// that is typed.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/json.hpp"
#include "store/audit/tail.hpp"

namespace hubward::console {

/// What became of a call. `person` is for what the person in charge has done.
enum class CallOutcome : std::uint8_t { allowed, held, refused, failed, person };
inline constexpr auto fate_names =
    std::to_array<std::string_view>({"allowed", "held", "refused", "failed", "person"});

class Call {
 public:
  explicit Call(const store::AuditEntry& entry);

  /// Takes the outcome of a write from its closing line.
  void close(const store::AuditEntry& closing);

  [[nodiscard]] std::chrono::system_clock::time_point time() const { return time_; }
  [[nodiscard]] CallOutcome fate() const { return fate_; }
  /// "" unless it is a write or has changed a checkout.
  [[nodiscard]] std::string_view id() const;
  [[nodiscard]] std::string_view caller() const;
  /// In any of its texts, and in any letter case.
  [[nodiscard]] bool mentions(const std::string& word) const;
  [[nodiscard]] std::size_t weight() const { return sizeof(Call) + texts_.capacity(); }
  /// With the log's names for the members, and without the empty ones.
  [[nodiscard]] Json as_json() const;

 private:
  std::chrono::system_clock::time_point time_;
  std::string texts_;
  CallOutcome fate_;
};

class History {
 public:
  /// Some 300,000 usual calls, which is about what the log's files hold.
  static constexpr std::size_t usual_budget = 64_MiB;

  /// Beyond `budget` bytes, the oldest calls are let go.
  explicit History(Path log, std::size_t budget = usual_budget)
      : tail_(std::move(log)), budget_(budget) {}

  /// Reads what has been appended. Returns whether there was anything.
  Result<bool> catch_up();

  /// Oldest first. Their numbers count up from `first_number`, and none is ever used again.
  [[nodiscard]] const std::deque<Call>& calls() const { return calls_; }
  [[nodiscard]] std::size_t first_number() const { return first_number_; }
  /// How many calls each has.
  [[nodiscard]] const auto& callers() const { return callers_; }
  [[nodiscard]] std::size_t unreadable_lines() const { return unreadable_lines_; }

 private:
  void take(store::ParsedLine line);
  void drop_oldest();

  store::AuditTail tail_;
  std::size_t budget_;
  std::size_t weight_ = 0;
  std::deque<Call> calls_;
  std::size_t first_number_ = 1;
  /// The numbers of the writes that have no closing line yet, by their ids.
  std::unordered_map<std::string, std::size_t> open_;
  std::map<std::string, std::size_t, std::less<>> callers_;
  std::size_t unreadable_lines_ = 0;
};

}  // namespace hubward::console
