// Code search, with ripgrep as the judge of what matches. One parallel pass finds the files that
// match; a second reads the first few in order. So results are stable, and reading stops early.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "checkout/snapshot.hpp"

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
  std::size_t matching_files = 0;
};

/// Searches every tracked text file of the snapshot.
Result<Hits> find(const checkout::Snapshot& snapshot, const Query& query,
                  const Environment& environment, const Deadline& deadline);

}  // namespace hubward::search
