// After `if …; then x=a; else x=b; fi`, `$x` is one of two things. A command is followed once for
// each combination of the choices that it meets, and this counts through those combinations.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::shell {

class BranchEnumerator {
 public:
  static constexpr std::size_t max_rounds = 64;

  /// Which of `count` things `subject` is in this round.
  std::size_t pick(std::string_view subject, std::size_t count) {
    constexpr std::size_t max_subjects = 32;
    if (count <= 1 || is_blurred()) return 0;
    const auto made = std::ranges::find(made_, subject, &Choice::subject);
    if (made != made_.end()) return std::min(made->index, count - 1);
    if (made_.size() < max_subjects) made_.push_back({std::string(subject), 0, count});
    return 0;
  }

  /// Moves on to the next combination, if there is one.
  bool advance() {
    while (!made_.empty() && ++made_.back().index == made_.back().count) made_.pop_back();
    return !made_.empty() && ++round_ <= max_rounds;
  }

  /// Whether this is the last of too many rounds, in which an open choice counts as unknown.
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
