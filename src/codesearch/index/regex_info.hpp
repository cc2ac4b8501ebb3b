// What is known of the text that a piece of a pattern matches, and how pieces combine. The method
// is Russ Cox's, from "Regular Expression Matching with a Trigram Index".
#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "codesearch/index/plan.hpp"

namespace hubward::index {

/// As constructed, it may match anything.
class RegexInfo {
 public:
  using Texts = std::set<std::string>;

  /// A piece that matches more texts than this is known by its edges alone.
  static constexpr std::size_t most_texts = 16;

  /// Matches just these.
  static RegexInfo one_of(Texts texts);
  static RegexInfo nothing() { return one_of({""}); }

  friend RegexInfo sequence(RegexInfo first, RegexInfo second);
  friend RegexInfo choice(RegexInfo first, RegexInfo second);
  /// `least` times or more.
  friend RegexInfo repeated(RegexInfo piece, std::size_t least);

  [[nodiscard]] Plan plan() &&;

 private:
  /// Gives up knowing whole texts, and keeps what they said in the plan and the edges.
  void loosen();

  /// Whether `heads_` and `tails_` both list every text whole. There is no plan while they do.
  bool is_exact_ = false;
  /// Each match starts with one of these, and ends with one of those.
  Texts heads_ = {""};
  Texts tails_ = {""};
  Plan plan_;
};

}  // namespace hubward::index
