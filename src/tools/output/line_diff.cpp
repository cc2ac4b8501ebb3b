#include "tools/output/line_diff.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace hubward::api {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t max_line_pairs = 4'000'000;

/// Returns the lines, each with its line break if it has one.
std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  }
  return lines;
}

/// Returns the longest-common-subsequence table of all suffixes, or nothing if it is too large.
std::vector<std::uint16_t> common_lengths(Lines from, Lines to) {
  if (from.size() * to.size() > max_line_pairs) return {};
  const std::size_t width = to.size() + 1;
  std::vector<std::uint16_t> lengths((from.size() + 1) * width);
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;) {
      const std::size_t at = (i * width) + j;
      lengths[at] = from[i] == to[j] ? static_cast<std::uint16_t>(lengths[at + width + 1] + 1)
                                     : std::max(lengths[at + width], lengths[at + 1]);
    }
  }
  return lengths;
}

}  // namespace

std::vector<Hunk> find_hunks(Lines from, Lines to) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  from = from.subspan(same);
  to = to.subspan(same);
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    from = from.first(from.size() - 1);
    to = to.first(to.size() - 1);
  }

  const std::vector<std::uint16_t> lengths = common_lengths(from, to);
  const auto common = [&](std::size_t i, std::size_t j) {
    return lengths.empty() ? 0 : lengths[(i * (to.size() + 1)) + j];
  };
  std::vector<Hunk> hunks;
  bool is_in_hunk = false;
  for (std::size_t i = 0, j = 0; i < from.size() || j < to.size();) {
    if (i < from.size() && j < to.size() && from[i] == to[j]) {
      is_in_hunk = false;
      ++i;
      ++j;
      continue;
    }
    if (!std::exchange(is_in_hunk, true)) hunks.push_back({.from = same + i, .to = same + j});
    const bool removes =
        j == to.size() || (i < from.size() && common(i + 1, j) >= common(i, j + 1));
    ++(removes ? i : j);
    ++(removes ? hunks.back().removed : hunks.back().added);
  }
  return hunks;
}

LineDiff diff_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> from = lines_in(before);
  const std::vector<std::string_view> to = lines_in(after);
  LineDiff diff;
  const auto show = [&diff](char sign, Lines lines) {
    for (const std::string_view line : lines) {
      (diff.text += sign) += line;
      if (!line.ends_with('\n')) diff.text += "\n\\ No line break at the end\n";
    }
    return lines.size();
  };
  for (const Hunk& hunk : find_hunks(from, to)) {
    diff.text += fmt::format("@@ line {}\n", hunk.to + 1);
    diff.removed += show('-', Lines(from).subspan(hunk.from, hunk.removed));
    diff.added += show('+', Lines(to).subspan(hunk.to, hunk.added));
  }
  return diff;
}

}  // namespace hubward::api
