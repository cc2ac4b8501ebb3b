// A window reads a range of lines from a text of any size, in bounded memory. It keeps a margin on
// both sides, so that the redactor sees the whole of a secret that overlaps the range. The pager
// cuts the margins off.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/result.hpp"

namespace hubward::tools {

/// Lines and columns count from 1.
struct LineRange {
  static constexpr std::int64_t max_column = 4'000'000;

  std::int64_t first = 1;
  std::optional<std::int64_t> last;
  /// The column counts bytes, and applies only to the first line.
  std::int64_t column = 1;
};

struct Excerpt {
  std::string text;
  /// `last` is the number of the text's last line.
  std::int64_t last = 0;
  /// `next` is the rest of the range, if not all of the range fit.
  std::optional<LineRange> next;
};

class LineWindow {
 public:
  /// `budget` is the most bytes that will be shown.
  LineWindow(LineRange range, std::size_t budget) : range_(range), budget_(budget) {}

  /// Acts as a `github::BodySink`, and returns false once the window is full.
  bool feed(std::string_view chunk);

  /// Moves the kept text out, for the reply. `cut` can still be called afterwards.
  std::string release() { return std::exchange(kept_, {}); }

  /// `kept` is the text from `release`, after redaction. Cuts before the last line that starts with
  /// `boundary` if that fills half the budget, and otherwise between any lines. Fails if the text
  /// ends before the range starts.
  Result<Excerpt> cut(std::string_view kept, std::size_t budget,
                      std::string_view boundary = {}) const;

 private:
  static constexpr std::size_t margin = 16_KiB;

  LineRange range_;
  std::size_t budget_;
  std::string kept_;
  /// `kept_` starts in line `first_kept_`, and the next byte to arrive is in line `line_`.
  std::int64_t first_kept_ = 1;
  std::int64_t line_ = 1;
  std::size_t bytes_in_range_ = 0;
  std::size_t bytes_after_range_ = 0;
  bool has_stopped_ = false;
};

}  // namespace hubward::tools
