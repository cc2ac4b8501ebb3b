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
  std::size_t pick(std::string_view subject, std::size_t count) {
    constexpr std::size_t max_subjects = 32;
    if (count <= 1 || is_blurred()) return 0;
    const auto made = std::ranges::find(made_, subject, &Choice::subject);
    if (made != made_.end()) return std::min(made->index, count - 1);
    if (made_.size() < max_subjects) made_.push_back({std::string(subject), 0, count});
    return 0;
  }

  /// Moves to the next combination. Returns false if there is none.
  bool advance() {
    while (!made_.empty() && ++made_.back().index == made_.back().count) made_.pop_back();
    return !made_.empty() && ++round_ <= max_rounds;
  }

  /// Returns whether the round limit is reached, after which every choice counts as unknown.
  [[nodiscard]] bool is_blurred() const { return round_ == max_rounds; }

 private:
  struct Choice {
    std::string subject;
    std::size_t index;
    std::size_t count;
  };

  std::vector<Choice> made_;
  std::size_t round_ = 0;
};

}  // namespace hubward::shell
