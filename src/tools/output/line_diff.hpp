// This diff is meant for the user to read, and is not a patch.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::api {

/// A hunk replaces a run of elements. `from` and `to` are its index in either sequence.
struct Hunk {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t removed = 0;
  std::size_t added = 0;
};

/// The hunks are as small as possible, unless both sequences differ over thousands of elements.
std::vector<Hunk> find_hunks(std::span<const std::string_view> from,
                             std::span<const std::string_view> to);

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
