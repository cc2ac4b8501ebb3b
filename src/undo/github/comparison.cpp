#include "undo/github/comparison.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::undo {
namespace {

constexpr std::size_t max_commits_listed = 5;

}  // namespace

RangeComparison compare_range(const Json& address, const std::string& range,
                              const github::Api& api) {
  if (range.empty()) return {};
  const Json found =
      api.get((github::Route() / "repos").append_path(string_at(address, "repository")) /
              "compare" / range)
          .value_or(Json());
  RangeComparison comparison;
  for (const Json& commit : member(found, "commits")) {
    if (comparison.commits.size() == max_commits_listed) break;
    std::string_view message = string_at(commit, "commit/message");
    comparison.commits.push_back(fmt::format("{} by {}, {}", string_at(commit, "sha").substr(0, 10),
                                             abridged(string_at(commit, "commit/author/name"), 40),
                                             to_text(abridged(take_line(message), 80))));
  }
  for (const Json& file : member(found, "files")) {
    const std::string_view patch = string_at(file, "patch");
    comparison.diff += fmt::format("diff --git a/{0} b/{0}\n{1}\n",
                                   replace_all(string_at(file, "filename"), "\n", "\\n"),
                                   patch.empty() ? "(not shown)" : patch);
  }
  return comparison;
}

}  // namespace hubward::undo
