// What a search asks for, and what it finds.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hubward::search {

/// A line from the middle of a private key is known for one only by the lines around it. So this
/// many come with each match, uncut, although just one either side is shown.
inline constexpr std::size_t lines_before_match = 400;
inline constexpr std::size_t lines_after_match = 3;

struct Query {
  std::string pattern;
  std::string glob;  ///< Empty for all files.
  std::size_t skip = 0;
  std::size_t limit = 0;
};

struct Line {
  std::string path;
  std::size_t number = 0;
  std::string text;
  bool matches = false;
  /// Where in `text` the first match starts.
  std::size_t match_offset = 0;
  /// Whether it is a wanted match, or a line beside one that does not match.
  bool shown = false;

  [[nodiscard]] bool follows(const Line& other) const {
    return number == other.number + 1 && path == other.path;
  }
};

struct Hits {
  /// By path and number: the matching lines, and those around them.
  std::vector<Line> lines;
  bool more = false;
  /// Unless it is exact, this is an upper bound: the search stopped once it had enough.
  std::size_t matching_files = 0;
  bool is_count_exact = true;
};

}  // namespace hubward::search
