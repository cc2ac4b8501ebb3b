#include "codesearch/index/pattern.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codesearch/index/letter_case.hpp"
#include "codesearch/index/regex_info.hpp"

namespace hubward::index {
namespace {

constexpr std::size_t longest_pattern = 4096;
constexpr int deepest_group = 100;
constexpr char32_t last_character = 0x10FFFF;

/// The characters that may match at one position, or nullopt if there are too many to list.
using Characters = std::optional<std::u32string>;

/// Parses a pattern from left to right, and stops at the first unsupported construct.
class PatternReader {
 public:
  explicit PatternReader(std::string_view pattern) : rest_(pattern) {}

  Plan plan() {
    RegexInfo whole = alternatives(0);
    return is_sure_ && rest_.empty() ? std::move(whole).plan() : Plan();
  }

 private:
  bool take(std::string_view text) { return consume_prefix(rest_, text); }
  [[nodiscard]] bool is_at(std::string_view any) const {
    return !rest_.empty() && contains(any, rest_.front());
  }

  void be_sure_that(bool holds) {
    if (holds) return;
    is_sure_ = false;
    rest_ = {};
  }

  RegexInfo alternatives(int depth) {
    be_sure_that(depth <= deepest_group);
    RegexInfo all = run_of_pieces(depth);
    while (take("|")) all = choice(std::move(all), run_of_pieces(depth));
    return all;
  }

  RegexInfo run_of_pieces(int depth) {
    RegexInfo run = RegexInfo::nothing();
    while (!rest_.empty() && !is_at("|)")) {
      std::optional<RegexInfo> piece = take("(") ? group(depth) : atom();
      if (piece) run = sequence(std::move(run), with_repeats(*std::move(piece)));
    }
    return run;
  }

  /// Returns nullopt for a group that only sets flags, which last to the end of the outer group.
  std::optional<RegexInfo> group(int depth) {
    const bool ignored_case = ignores_case_;
    if (take("?P<") || take("?<")) {
      be_sure_that(is_made_of(take_until(rest_, '>'), "_"));
    } else if (take("?")) {
      for (bool sets = true; is_at("imsU-"); rest_.remove_prefix(1)) {
        if (is_at("-")) sets = false;
        if (is_at("i")) ignores_case_ = sets;
      }
      if (take(")")) return std::nullopt;
      be_sure_that(take(":"));
    }
    RegexInfo inner = alternatives(depth + 1);
    be_sure_that(take(")"));
    ignores_case_ = ignored_case;
    return inner;
  }

  RegexInfo atom() {
    be_sure_that(!is_at("*+?{") && !rest_.starts_with("\\b{"));
    if (take("^") || take("\\A") || take("\\b") || take("\\B")) return RegexInfo::nothing();
    // With --crlf, the end of a line may take up a CR.
    if (take(".") || take("$") || take("\\z")) return {};
    return fragment_of(take("[") ? bracketed() : member());
  }

  RegexInfo with_repeats(RegexInfo piece) {
    for (; is_at("?*+{"); take("?")) {
      if (take("?")) {
        piece = choice(std::move(piece), RegexInfo::nothing());
      } else if (take("{")) {
        const std::size_t least = number(rest_.find_first_of(",}"), 10);
        if (take(",") && !is_at("}")) number(rest_.find('}'), 10);
        be_sure_that(take("}"));
        piece = repeated(std::move(piece), least);
      } else {
        piece = repeated(std::move(piece), take_character(rest_) == '+' ? 1 : 0);
      }
    }
    return piece;
  }

  /// Call this after the `[`.
  Characters bracketed() {
    Characters all = take("^") ? Characters() : U"";
    // Leading dashes, or else a leading `]`, stand for themselves and start no range.
    if (is_at("]-")) {
      const char32_t first = take_character(rest_);
      be_sure_that(!is_at("-"));
      if (all) *all += first;
    }
    while (is_sure_ && !take("]")) {
      const Characters next = range();
      if (all && next && all->size() + next->size() <= RegexInfo::most_texts) {
        *all += *next;
      } else {
        all.reset();
      }
    }
    return all;
  }

  Characters range() {
    Characters first = class_member();
    if (rest_.starts_with("-]") || !is_at("-")) return first;
    be_sure_that(!rest_.starts_with("--") && take("-"));
    const Characters last = class_member();
    be_sure_that(first && last && *first <= *last);
    if (!first || !last || last->front() - first->front() > RegexInfo::most_texts) return {};
    std::u32string all;
    for (char32_t next = first->front(); next <= last->front(); ++next) all += next;
    return all;
  }

  Characters class_member() {
    const auto is_next = [this](std::string_view text) { return rest_.starts_with(text); };
    be_sure_that(!is_at("[") && !is_next("&&") && !is_next("--") && !is_next("~~"));
    return member();
  }

  /// Parses one literal character or escape.
  Characters member() {
    const bool is_escaped = take("\\");
    be_sure_that(!rest_.empty());
    if (rest_.empty()) return {};
    const char32_t character = take_character(rest_);
    if (!is_escaped) return std::u32string{character};
    be_sure_that(character < 0x80);
    return escaped(static_cast<char>(character));
  }

  Characters escaped(char letter) {
    constexpr std::string_view control_letters = "afnrtv";
    constexpr std::u32string_view controls = U"\a\f\n\r\t\v";
    if (const std::size_t at = control_letters.find(letter); at != std::string_view::npos) {
      return std::u32string{controls[at]};
    }
    switch (to_lower(letter)) {
      case 'd':
      case 's':
      case 'w':
        return {};
      case 'p':
        if (take("{")) {
          take_until(rest_, '}');
        } else if (!rest_.empty()) {
          take_character(rest_);
        }
        return {};
      case 'x':
        return std::u32string{by_number(2)};
      case 'u':
        return std::u32string{by_number(letter == 'u' ? 4 : 8)};
      default:
        be_sure_that(!is_alphanumeric(letter) && letter != '<' && letter != '>');
        return std::u32string{static_cast<unsigned char>(letter)};
    }
  }

  char32_t by_number(std::size_t digits) {
    const bool is_braced = take("{");
    const char32_t character = number(is_braced ? rest_.find('}') : digits, 16);
    be_sure_that((!is_braced || take("}")) && character <= last_character);
    return std::min(character, last_character);
  }

  std::uint32_t number(std::size_t digits, int base) {
    const std::string_view text = rest_.substr(0, digits);
    rest_.remove_prefix(text.size());
    std::uint32_t value = 0;
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), value, base);
    be_sure_that(fault == std::errc() && end == text.end());
    return value;
  }

  [[nodiscard]] RegexInfo fragment_of(const Characters& characters) const {
    RegexInfo::Texts texts;
    for (const char32_t character : characters.value_or(U"")) {
      const Characters forms = ignores_case_ ? in_any_case(character) : std::u32string{character};
      // U+FFFD is also what a stray byte is read as.
      if (!forms || character == replacement_character) return {};
      for (const char32_t form : *forms) texts.insert(lowered(utf8_of(form)));
    }
    return RegexInfo::one_of(std::move(texts));
  }

  std::string_view rest_;
  bool is_sure_ = true;
  bool ignores_case_ = false;
};

}  // namespace

Plan plan_for_pattern(std::string_view pattern) {
  return pattern.size() > longest_pattern ? Plan() : PatternReader(pattern).plan();
}

}  // namespace hubward::index
