// Reads some lines of a text of any size, in bounded memory. It keeps a margin on both sides, so
// that the tool runner sees the whole of a secret that reaches into them; the pager cuts the
// margins off.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/result.hpp"

namespace hubward::tools {

/// Counted from 1.
struct LineRange {
  /// How far into one line a read may start.
  static constexpr std::int64_t last_column = 4'000'000;

  std::int64_t first = 1;
  std::optional<std::int64_t> last;
  /// In bytes, within the first line.
  std::int64_t column = 1;
};

struct Excerpt {
  std::string text;
  /// The number of its last line.
  std::int64_t last = 0;
  /// Where the rest of the range starts, if it did not all fit.
  std::optional<LineRange> next;
};

class LineWindow {
 public:
  /// `room` is the most that will be shown.
  LineWindow(LineRange range, std::size_t room) : range_(range), room_(room) {}

  /// A `github::BodySink`: returns false once it has enough.
  bool take(std::string_view piece);

  /// What it has kept, for the reply. The window goes on to serve `cut`.
  std::string release() { return std::exchange(kept_, {}); }

  /// `kept` is what `release` gave, after redaction. The cut falls before the last line that starts
  /// with `boundary`, if that leaves half the room filled, and otherwise between any lines. It
  /// fails if the text has fewer lines than the range skips.
  Result<Excerpt> cut(std::string_view kept, std::size_t room,
                      std::string_view boundary = {}) const;

 private:
  static constexpr std::size_t margin = 16_KiB;

  LineRange range_;
  std::size_t room_;
  std::string kept_;
  /// The number of the line in which `kept_` starts, and of the one that the next byte is in.
  std::int64_t first_kept_ = 1;
  std::int64_t line_ = 1;
  std::size_t bytes_in_range_ = 0;
  std::size_t bytes_after_range_ = 0;
  bool has_stopped_ = false;
};

}  // namespace hubward::tools
