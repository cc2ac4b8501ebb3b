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

LineDiff diff_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_in(before);
  const std::vector<std::string_view> new_lines = lines_in(after);
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(old_lines, new_lines).in1 - old_lines.begin());
  Lines from = Lines(old_lines).subspan(same);
  Lines to = Lines(new_lines).subspan(same);
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    from = from.first(from.size() - 1);
    to = to.first(to.size() - 1);
  }

  const std::vector<std::uint16_t> lengths = common_lengths(from, to);
  const auto common = [&](std::size_t i, std::size_t j) {
    return lengths.empty() ? 0 : lengths[(i * (to.size() + 1)) + j];
  };
  LineDiff diff;
  bool is_in_run = false;
  for (std::size_t i = 0, j = 0; i < from.size() || j < to.size();) {
    if (i < from.size() && j < to.size() && from[i] == to[j]) {
      is_in_run = false;
      ++i;
      ++j;
      continue;
    }
    if (!std::exchange(is_in_run, true)) diff.text += fmt::format("@@ line {}\n", same + j + 1);
    const bool removes =
        j == to.size() || (i < from.size() && common(i + 1, j) >= common(i, j + 1));
    diff.text += removes ? fmt::format("-{}", from[i++]) : fmt::format("+{}", to[j++]);
    if (!diff.text.ends_with('\n')) diff.text += "\n\\ No line break at the end\n";
    ++(removes ? diff.removed : diff.added);
  }
  return diff;
}

}  // namespace hubward::api
