// Tracks what is known about the text that a subexpression matches, and how subexpressions combine.
// The method is Russ Cox's, from "Regular Expression Matching with a Trigram Index".
#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "codesearch/index/plan.hpp"

namespace hubward::index {

/// A default-constructed RegexInfo may match anything.
class RegexInfo {
 public:
  using Texts = std::set<std::string>;

  /// Only prefixes and suffixes are kept for a subexpression that matches more texts than this.
  static constexpr std::size_t max_texts = 16;

  /// Matches exactly these texts.
  static RegexInfo one_of(Texts texts);
  static RegexInfo empty_string() { return one_of({""}); }

  friend RegexInfo concat(RegexInfo first, RegexInfo second);
  friend RegexInfo alternate(RegexInfo first, RegexInfo second);
  /// Matches `piece` at least `min_count` times.
  friend RegexInfo repeat(RegexInfo piece, std::size_t min_count);

  [[nodiscard]] Plan plan() &&;

 private:
  /// Stops tracking exact texts, and moves what they imply into the plan, prefixes and suffixes.
  void make_inexact();

  /// If set, `prefixes_` and `suffixes_` both list every match in full, and there is no plan yet.
  bool is_exact_ = false;
  /// Every match starts with one of the prefixes, and ends with one of the suffixes.
  Texts prefixes_ = {""};
  Texts suffixes_ = {""};
  Plan plan_;
};

}  // namespace hubward::index
