// The audit log's newest calls are kept in memory, packed so that all of them can be searched on
// each keystroke.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "store/audit/tail.hpp"

namespace hubward::console {

/// The outcome `user` marks an action that the user took, such as an approval.
enum class CallOutcome : std::uint8_t { allowed, held, refused, failed, user };
inline constexpr auto outcome_names =
    std::to_array<std::string_view>({"allowed", "held", "refused", "failed", "person"});

class Call {
 public:
  explicit Call(const store::AuditEntry& entry);

  /// Takes the outcome of a write from its closing line.
  void close(const store::AuditEntry& closing);
  /// Records what the user said to a call that was held.
  void answer(bool is_approved) { badge_ = is_approved ? "Approved" : "Rejected"; }

  [[nodiscard]] std::chrono::system_clock::time_point time() const { return time_; }
  [[nodiscard]] CallOutcome outcome() const { return outcome_; }
  /// Returns "" unless the call is a write or has changed a checkout.
  [[nodiscard]] std::string_view id() const;
  [[nodiscard]] std::string_view caller() const;
  /// Searches all fields, ignoring case.
  [[nodiscard]] bool mentions(const std::string& word) const;
  [[nodiscard]] std::size_t size_in_bytes() const { return sizeof(Call) + fields_.capacity(); }
  /// Uses the audit log's member names, and omits empty members.
  [[nodiscard]] Json as_json() const;
  /// Returns the entry without its lists.
  [[nodiscard]] store::AuditEntry entry() const;

 private:
  std::chrono::system_clock::time_point time_;
  std::string fields_;
  std::string_view badge_;
  std::int32_t process_;
  CallOutcome outcome_;
};

class History {
 public:
  /// The default holds some 300,000 typical calls, about as many as the log's files do.
  static constexpr std::size_t default_budget = 64_MiB;

  /// The history drops its oldest calls when it exceeds `budget` bytes.
  explicit History(Path log, std::size_t budget = default_budget)
      : tail_(std::move(log)), budget_(budget) {}

  /// Returns whether the log had changed.
  Result<bool> read_new_lines();

  /// Returns the calls, oldest first. Numbers count up from `first_number`, and are never reused.
  [[nodiscard]] const std::deque<Call>& calls() const { return calls_; }
  [[nodiscard]] std::size_t first_number() const { return first_number_; }
  /// Returns the number of calls of each caller.
  [[nodiscard]] const auto& callers() const { return callers_; }
  [[nodiscard]] std::size_t unreadable_lines() const { return unreadable_lines_; }

 private:
  void add_line(store::ParsedLine line);
  void note_answer(const store::AuditEntry& entry);
  void drop_oldest();

  store::AuditTail tail_;
  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::deque<Call> calls_;
  std::size_t first_number_ = 1;
  /// This maps the id of each write that has no closing line yet to its number. The writes of one
  /// request share an id.
  std::multimap<std::string, std::size_t> open_;
  /// This maps the id of each request without an answer to the numbers of its held calls.
  std::multimap<std::string, std::size_t> held_;
  std::map<std::string, std::size_t, std::less<>> callers_;
  std::size_t unreadable_lines_ = 0;
};

}  // namespace hubward::console
