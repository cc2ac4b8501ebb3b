#include "tools/output/line_pairs.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/text.hpp"
#include "tools/output/line_diff.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_comparisons = 250'000;
constexpr std::size_t min_likeness = 50;

using Words = std::vector<std::string_view>;

Words sorted_words(std::string_view line) {
  Words words = split(line, ' ');
  std::ranges::sort(words);
  return words;
}

/// Returns the percentage of their bytes that are in words which both have.
std::size_t likeness(const Words& one, const Words& other) {
  const auto bytes_of = [](const Words& words) {
    return std::transform_reduce(words.begin(), words.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&std::string_view::size));
  };
  Words common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  return common.empty() ? 0 : 200 * bytes_of(common) / (bytes_of(one) + bytes_of(other));
}

struct Line {
  std::size_t index = 0;
  std::size_t hunk = 0;
  Words words;
};

struct Likeness {
  std::size_t percent = 0;
  bool is_in_place = false;
  std::size_t from = 0;
  std::size_t to = 0;
};

}  // namespace

std::vector<std::optional<std::size_t>> pair_lines(std::span<const std::string_view> old_lines,
                                                   std::span<const std::string_view> new_lines) {
  std::vector<std::optional<std::size_t>> pairs(new_lines.size());
  std::vector<Hunk> hunks = find_hunks(old_lines, new_lines);
  hunks.push_back({old_lines.size(), new_lines.size()});
  std::vector<Line> removed;
  std::vector<Line> added;
  for (std::size_t number = 0, from = 0, to = 0; const Hunk& hunk : hunks) {
    while (to < hunk.to) pairs[to++] = from++;
    for (; from < hunk.from + hunk.removed; ++from)
      removed.push_back({from, number, sorted_words(old_lines[from])});
    for (; to < hunk.to + hunk.added; ++to)
      added.push_back({to, number, sorted_words(new_lines[to])});
    ++number;
  }
  const auto is_blank = [](const Line& line) { return line.words.empty(); };
  std::erase_if(removed, is_blank);
  std::erase_if(added, is_blank);
  if (removed.size() * added.size() > max_comparisons) return pairs;

  std::vector<Likeness> candidates;
  for (const Line& from : removed) {
    for (const Line& to : added) {
      const Hunk& hunk = hunks[from.hunk];
      const bool is_in_place = from.hunk == to.hunk && from.index - hunk.from == to.index - hunk.to;
      const std::size_t percent = likeness(from.words, to.words);
      // A line that alone replaces another is that line, however much it has changed.
      if (percent >= min_likeness || (is_in_place && hunk.removed == 1 && hunk.added == 1))
        candidates.push_back({percent, is_in_place, from.index, to.index});
    }
  }
  std::ranges::sort(candidates, [](const Likeness& a, const Likeness& b) {
    return std::tie(b.percent, b.is_in_place, a.from, a.to) <
           std::tie(a.percent, a.is_in_place, b.from, b.to);
  });
  std::vector<bool> is_taken(old_lines.size());
  for (const Likeness& each : candidates) {
    if (is_taken[each.from] || pairs[each.to]) continue;
    is_taken[each.from] = true;
    pairs[each.to] = each.from;
  }
  return pairs;
}

}  // namespace hubward::api
