// This diff is meant for the user to read, and is not a patch.
#pragma once

#include <string>
#include <string_view>

namespace hubward::api {

struct LineDiff {
  std::size_t added = 0;
  std::size_t removed = 0;
  /// Each changed line starts with `-` or `+`, and each run of them with its line number in the new
  /// text. A line that starts with a backslash says that the line above has no line break.
  std::string text;
};

/// Returns a minimal diff, unless the changed region has thousands of lines on both sides.
LineDiff diff_lines(std::string_view before, std::string_view after);

}  // namespace hubward::api
