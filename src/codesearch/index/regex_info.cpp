#include "codesearch/index/regex_info.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>

namespace hubward::index {
namespace {

using Texts = RegexInfo::Texts;

constexpr std::size_t longest_exact_text = 64;
/// At most this many suffix-prefix pairs are looked up where two subexpressions meet.
constexpr std::size_t most_seams = 32;

enum class Side : std::uint8_t { head, tail };

Texts crossed(const Texts& firsts, const Texts& seconds) {
  Texts all;
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) all.insert(first + second);
  }
  return all;
}

/// Returns the two bytes at one end of each text, which may form trigrams with adjacent text. Uses
/// fewer bytes if that would give too many texts.
Texts edges(const Texts& texts, Side side, std::size_t width = 2) {
  Texts cut;
  for (const std::string& text : texts) {
    const std::size_t kept = std::min(width, text.size());
    cut.insert(text.substr(side == Side::head ? 0 : text.size() - kept, kept));
  }
  return cut.size() <= RegexInfo::most_texts ? cut : edges(cut, side, width - 1);
}

Plan plan_for_any(const Texts& texts) {
  Plan plan = plan_for_text(*texts.begin());
  for (const std::string& text : texts | std::views::drop(1)) {
    plan = either(std::move(plan), plan_for_text(text));
  }
  return plan;
}

}  // namespace

RegexInfo RegexInfo::one_of(Texts texts) {
  RegexInfo fragment;
  if (texts.empty()) return fragment;
  const bool is_unwieldy = texts.size() > most_texts || std::ranges::any_of(texts, [](auto& text) {
                             return text.size() > longest_exact_text;
                           });
  fragment.is_exact_ = true;
  fragment.heads_ = texts;
  fragment.tails_ = std::move(texts);
  if (is_unwieldy) fragment.loosen();
  return fragment;
}

void RegexInfo::loosen() {
  if (!std::exchange(is_exact_, false)) return;
  plan_ = plan_for_any(heads_);
  heads_ = edges(heads_, Side::head);
  tails_ = edges(tails_, Side::tail);
}

Plan RegexInfo::plan() && {
  loosen();
  return std::move(plan_);
}

RegexInfo sequence(RegexInfo first, RegexInfo second) {
  if (first.is_exact_ && second.is_exact_ &&
      first.heads_.size() * second.heads_.size() <= RegexInfo::most_texts) {
    return RegexInfo::one_of(crossed(first.heads_, second.heads_));
  }
  RegexInfo whole;
  whole.heads_ =
      first.is_exact_ ? edges(crossed(first.heads_, second.heads_), Side::head) : first.heads_;
  whole.tails_ =
      second.is_exact_ ? edges(crossed(first.tails_, second.tails_), Side::tail) : second.tails_;
  first.loosen();
  second.loosen();
  whole.plan_ = both(std::move(first.plan_), std::move(second.plan_));
  if (first.tails_.size() * second.heads_.size() <= most_seams) {
    whole.plan_ = both(std::move(whole.plan_), plan_for_any(crossed(first.tails_, second.heads_)));
  }
  return whole;
}

RegexInfo choice(RegexInfo first, RegexInfo second) {
  if (first.is_exact_ && second.is_exact_) {
    first.heads_.merge(second.heads_);
    return RegexInfo::one_of(std::move(first.heads_));
  }
  first.loosen();
  second.loosen();
  first.heads_.merge(second.heads_);
  first.tails_.merge(second.tails_);
  RegexInfo whole;
  whole.heads_ = edges(first.heads_, Side::head);
  whole.tails_ = edges(first.tails_, Side::tail);
  whole.plan_ = either(std::move(first.plan_), std::move(second.plan_));
  return whole;
}

RegexInfo repeated(RegexInfo piece, std::size_t least) {
  if (least == 0) return {};
  // Three in a row show every trigram that more could.
  RegexInfo before_the_last = RegexInfo::nothing();
  for (std::size_t count = 1; piece.is_exact_ && count < std::min<std::size_t>(least, 3); ++count) {
    before_the_last = sequence(std::move(before_the_last), piece);
  }
  piece.loosen();
  return sequence(std::move(before_the_last), std::move(piece));
}

}  // namespace hubward::index
