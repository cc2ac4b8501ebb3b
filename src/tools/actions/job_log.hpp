// Reads a job's log of any size in bounded memory, and keeps two stretches of it: the lines that
// are wanted first, and its end.
//
// The tool runner redacts what is kept before the pager shows any of it. So that it sees the whole
// of each secret, a stretch has a margin on both sides, and of a very long line both ends are kept.
// The pager leaves out all that borders on a cut. Redaction keeps line breaks, so it can count on
// them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace hubward::tools::job_log {

struct LogQuery {
  /// The most that will be shown.
  std::int64_t lines = 0;
  std::size_t bytes = 0;
  /// The line to start from. Otherwise it is the failed step, if there is one.
  std::optional<std::int64_t> start;
  /// As the API has it; null if none has failed.
  Json failed_step;
};

/// Counted from 1, with both ends included.
struct Range {
  std::int64_t first = 1;
  std::int64_t last = 0;
};

struct LogExcerpt {
  std::string text;
  std::vector<Range> ranges;
};

/// How the kept text relates to the log.
struct Layout {
  struct Stretch {
    /// The number of its first line.
    std::int64_t first = 1;
    Range showable;
    /// The lines whose middle is missing. Each takes two lines of the text.
    std::vector<std::int64_t> broken;
  };

  Stretch lead;
  Stretch end;
  std::int64_t total_lines = 0;
  std::int64_t most_lines = 0;
  bool reads_forward = false;

  /// `texts` are those of `LogBuffer`, after redaction.
  [[nodiscard]] LogExcerpt show(const Json& texts, std::size_t room) const;
};

struct LogBuffer {
  /// The lead's and the end's.
  Json texts;
  Layout layout;
};

class Reader {
 public:
  explicit Reader(LogQuery wanted) : wanted_(std::move(wanted)) {}

  void take(std::string_view piece);
  LogBuffer finish();

 private:
  struct Line {
    std::string text;
    bool is_broken = false;
  };

  void end_line();
  void watch_steps(std::string_view time, std::string_view text);
  void end_step(std::int64_t last);
  void follow_lead(std::size_t weight);
  Layout::Stretch copy_recent(Range range, std::string& text) const;

  LogQuery wanted_;
  /// The line that is being read: its start if it is very long, and the rest.
  std::string head_;
  std::string rest_;

  std::deque<Line> recent_;
  std::size_t recent_weight_ = 0;
  std::int64_t count_ = 0;

  std::int64_t step_start_ = 1;
  bool step_has_failed_ = false;
  /// A lead that has yet to be copied, and the weight of the lines in it and since.
  std::optional<Range> pending_;
  std::size_t weight_inside_ = 0;
  std::size_t weight_after_ = 0;
  Layout::Stretch lead_;
  std::string lead_text_;
};

}  // namespace hubward::tools::job_log
