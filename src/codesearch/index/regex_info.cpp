#include "codesearch/index/regex_info.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>

namespace hubward::index {
namespace {

using Texts = RegexInfo::Texts;

constexpr std::size_t max_exact_length = 64;
/// At most this many suffix-prefix pairs are looked up where two subexpressions meet.
constexpr std::size_t max_cross_product = 32;

enum class Side : std::uint8_t { prefix, suffix };

Texts cross_product(const Texts& firsts, const Texts& seconds) {
  Texts all;
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) all.insert(first + second);
  }
  return all;
}

/// Returns the two bytes at one end of each text, which may form trigrams with adjacent text. Uses
/// fewer bytes if that would give too many texts.
Texts affixes(const Texts& texts, Side side, std::size_t width = 2) {
  Texts cut;
  for (const std::string& text : texts) {
    const std::size_t kept = std::min(width, text.size());
    cut.insert(text.substr(side == Side::prefix ? 0 : text.size() - kept, kept));
  }
  return cut.size() <= RegexInfo::max_texts ? cut : affixes(cut, side, width - 1);
}

Plan plan_for_any(const Texts& texts) {
  Plan plan = plan_for_text(*texts.begin());
  for (const std::string& text : texts | std::views::drop(1)) {
    plan = plan_or(std::move(plan), plan_for_text(text));
  }
  return plan;
}

}  // namespace

RegexInfo RegexInfo::one_of(Texts texts) {
  RegexInfo info;
  if (texts.empty()) return info;
  const bool is_too_large = texts.size() > max_texts || std::ranges::any_of(texts, [](auto& text) {
                              return text.size() > max_exact_length;
                            });
  info.is_exact_ = true;
  info.prefixes_ = texts;
  info.suffixes_ = std::move(texts);
  if (is_too_large) info.make_inexact();
  return info;
}

void RegexInfo::make_inexact() {
  if (!std::exchange(is_exact_, false)) return;
  plan_ = plan_for_any(prefixes_);
  prefixes_ = affixes(prefixes_, Side::prefix);
  suffixes_ = affixes(suffixes_, Side::suffix);
}

Plan RegexInfo::plan() && {
  make_inexact();
  return std::move(plan_);
}

RegexInfo concat(RegexInfo first, RegexInfo second) {
  if (first.is_exact_ && second.is_exact_ &&
      first.prefixes_.size() * second.prefixes_.size() <= RegexInfo::max_texts) {
    return RegexInfo::one_of(cross_product(first.prefixes_, second.prefixes_));
  }
  RegexInfo whole;
  whole.prefixes_ = first.is_exact_
                        ? affixes(cross_product(first.prefixes_, second.prefixes_), Side::prefix)
                        : first.prefixes_;
  whole.suffixes_ = second.is_exact_
                        ? affixes(cross_product(first.suffixes_, second.suffixes_), Side::suffix)
                        : second.suffixes_;
  first.make_inexact();
  second.make_inexact();
  whole.plan_ = plan_and(std::move(first.plan_), std::move(second.plan_));
  if (first.suffixes_.size() * second.prefixes_.size() <= max_cross_product) {
    whole.plan_ = plan_and(std::move(whole.plan_),
                           plan_for_any(cross_product(first.suffixes_, second.prefixes_)));
  }
  return whole;
}

RegexInfo alternate(RegexInfo first, RegexInfo second) {
  if (first.is_exact_ && second.is_exact_) {
    first.prefixes_.merge(second.prefixes_);
    return RegexInfo::one_of(std::move(first.prefixes_));
  }
  first.make_inexact();
  second.make_inexact();
  first.prefixes_.merge(second.prefixes_);
  first.suffixes_.merge(second.suffixes_);
  RegexInfo whole;
  whole.prefixes_ = affixes(first.prefixes_, Side::prefix);
  whole.suffixes_ = affixes(first.suffixes_, Side::suffix);
  whole.plan_ = plan_or(std::move(first.plan_), std::move(second.plan_));
  return whole;
}

RegexInfo repeat(RegexInfo piece, std::size_t min_count) {
  if (min_count == 0) return {};
  // Three in a row show every trigram that more could.
  RegexInfo before_the_last = RegexInfo::empty_string();
  for (std::size_t count = 1; piece.is_exact_ && count < std::min<std::size_t>(min_count, 3);
       ++count) {
    before_the_last = concat(std::move(before_the_last), piece);
  }
  piece.make_inexact();
  return concat(std::move(before_the_last), std::move(piece));
}

}  // namespace hubward::index
