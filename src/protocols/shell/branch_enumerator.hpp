// After `if …; then x=a; else x=b; fi`, `$x` has two possible values. A command is interpreted once
// for each combination of such choices that it depends on. This class enumerates them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::shell {

class BranchEnumerator {
 public:
  static constexpr std::size_t max_rounds = 64;

  /// Returns which of the `count` alternatives for `key` applies in this round.
  std::size_t pick(std::string_view key, std::size_t count) {
    constexpr std::size_t max_keys = 32;
    if (count <= 1 || is_widened()) return 0;
    const auto found = std::ranges::find(choices_, key, &Choice::key);
    if (found != choices_.end()) return std::min(found->index, count - 1);
    if (choices_.size() < max_keys) choices_.push_back({std::string(key), 0, count});
    return 0;
  }

  /// Moves to the next combination. Returns false if there is none.
  bool advance() {
    while (!choices_.empty() && ++choices_.back().index == choices_.back().count)
      choices_.pop_back();
    return !choices_.empty() && ++round_ <= max_rounds;
  }

  /// Returns whether the round limit is reached, after which every choice counts as unknown.
  [[nodiscard]] bool is_widened() const { return round_ == max_rounds; }

 private:
  struct Choice {
    std::string key;
    std::size_t index;
    std::size_t count;
  };

  std::vector<Choice> choices_;
  std::size_t round_ = 0;
};

}  // namespace hubward::shell
