// A diff for a person to read.
#pragma once

#include <string>
#include <string_view>

namespace hubward::api {

struct LineDiff {
  std::size_t added = 0;
  std::size_t removed = 0;
  /// The lines that differ, after `-` or `+`. Each run of them is headed by its line number in
  /// the new text. A line that starts with a backslash says that the one above has no line break.
  std::string text;
};

/// It is the shortest, unless the stretch that differs runs to thousands of lines on both sides.
LineDiff diff_lines(std::string_view before, std::string_view after);

}  // namespace hubward::api
