// Reads a job's log of any size in bounded memory, and keeps two sections of it: the focus (the
// requested lines or the failed step) and the end.
//
// The kept text is redacted before the pager shows any of it. Redaction must see each secret whole,
// so a section has a margin on both sides, and a very long line keeps both its ends. The pager
// omits text next to a cut. It can count lines because redaction keeps line breaks.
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
  /// No more than this many lines and bytes will be shown.
  std::int64_t lines = 0;
  std::size_t bytes = 0;
  /// The line to start from. By default the focus is the failed step, if there is one.
  std::optional<std::int64_t> start;
  /// The failed step as the API returns it, or null if no step failed.
  Json failed_step;
};

/// Line numbers start at 1, and both ends are included.
struct Range {
  std::int64_t first = 1;
  std::int64_t last = 0;
};

struct LogExcerpt {
  std::string text;
  std::vector<Range> ranges;
};

/// Maps the kept text to the line numbers of the log.
struct Layout {
  struct Section {
    /// The number of the section's first line, margin included.
    std::int64_t first = 1;
    Range showable;
    /// These lines have lost their middle. Each takes two lines of the kept text.
    std::vector<std::int64_t> elided;
  };

  Section focus;
  Section end;
  std::int64_t total_lines = 0;
  std::int64_t max_lines = 0;
  bool reads_forward = false;
  /// If set, and a step has failed, only its lines from the first sign of the failure are shown.
  bool shows_only_failure = false;

  /// `texts` is `LogBuffer::texts` after redaction.
  [[nodiscard]] LogExcerpt excerpt(const Json& texts, std::size_t budget) const;
};

struct LogBuffer {
  /// An array of two strings: the focus section and the end section.
  Json texts;
  Layout layout;
};

class Reader {
 public:
  explicit Reader(LogQuery query) : query_(std::move(query)) {}

  void feed(std::string_view chunk);
  LogBuffer finish();

 private:
  struct Line {
    std::string text;
    bool is_elided = false;
  };

  void end_line();
  void track_steps(std::string_view time, std::string_view text);
  void end_step(std::int64_t last);
  void track_focus(std::size_t size);
  Layout::Section copy_recent(Range range, std::string& text) const;

  LogQuery query_;
  /// The current line is in `rest_`. A very long line keeps its start in `head_`.
  std::string head_;
  std::string rest_;

  std::deque<Line> recent_;
  std::size_t recent_size_ = 0;
  std::int64_t line_count_ = 0;

  std::int64_t step_start_ = 1;
  bool step_has_failed_ = false;
  /// The focus range that is not copied yet, its size, and the size of the lines after it.
  std::optional<Range> pending_;
  std::size_t pending_size_ = 0;
  std::size_t size_after_ = 0;
  Layout::Section focus_;
  std::string focus_text_;
};

}  // namespace hubward::tools::job_log
