// The input and output of a search.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hubward::search {

/// A line from the middle of a private key can only be recognised by its context. So each match
/// comes with this many full lines, although only one on each side is shown.
inline constexpr std::size_t lines_before_match = 400;
inline constexpr std::size_t lines_after_match = 3;

struct Query {
  std::string pattern;
  std::string glob;  ///< An empty glob selects all files.
  std::size_t skip = 0;
  std::size_t limit = 0;
};

struct Line {
  std::string path;
  std::size_t number = 0;
  std::string text;
  bool matches = false;
  /// The first match starts at this offset in `text`.
  std::size_t match_offset = 0;
  /// A line is shown if it is a requested match, or a non-matching line next to one.
  bool shown = false;

  [[nodiscard]] bool follows(const Line& other) const {
    return number == other.number + 1 && path == other.path;
  }
};

struct Results {
  /// The matching lines and their context are sorted by path and line number.
  std::vector<Line> lines;
  bool more = false;
  /// The count is an upper bound unless `is_count_exact`, because a search may stop early.
  std::size_t matching_files = 0;
  bool is_count_exact = true;
};

}  // namespace hubward::search
