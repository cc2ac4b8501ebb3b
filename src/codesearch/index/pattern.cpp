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

constexpr std::size_t max_pattern_length = 4096;
constexpr int max_group_depth = 100;
constexpr char32_t last_character = 0x10FFFF;

/// The characters that may match at one position, or nullopt if there are too many to list.
using Characters = std::optional<std::u32string>;

/// Parses a pattern from left to right, and stops at the first unsupported construct.
class PatternParser {
 public:
  explicit PatternParser(std::string_view pattern) : rest_(pattern) {}

  Plan plan() {
    RegexInfo whole = alternatives(0);
    return is_supported_ && rest_.empty() ? std::move(whole).plan() : Plan();
  }

 private:
  bool consume(std::string_view text) { return consume_prefix(rest_, text); }
  [[nodiscard]] bool is_at(std::string_view any) const {
    return !rest_.empty() && contains(any, rest_.front());
  }

  void require(bool condition) {
    if (condition) return;
    is_supported_ = false;
    rest_ = {};
  }

  RegexInfo alternatives(int depth) {
    require(depth <= max_group_depth);
    RegexInfo all = concatenation(depth);
    while (consume("|")) all = alternate(std::move(all), concatenation(depth));
    return all;
  }

  RegexInfo concatenation(int depth) {
    RegexInfo run = RegexInfo::empty_string();
    while (!rest_.empty() && !is_at("|)")) {
      std::optional<RegexInfo> piece = consume("(") ? group(depth) : atom();
      if (piece) run = concat(std::move(run), with_repeats(*std::move(piece)));
    }
    return run;
  }

  /// Returns nullopt for a group that only sets flags, which last to the end of the outer group.
  std::optional<RegexInfo> group(int depth) {
    const bool ignored_case = ignores_case_;
    if (consume("?P<") || consume("?<")) {
      require(is_alnum_or(take_until(rest_, '>'), "_"));
    } else if (consume("?")) {
      for (bool sets = true; is_at("imsU-"); rest_.remove_prefix(1)) {
        if (is_at("-")) sets = false;
        if (is_at("i")) ignores_case_ = sets;
      }
      if (consume(")")) return std::nullopt;
      require(consume(":"));
    }
    RegexInfo inner = alternatives(depth + 1);
    require(consume(")"));
    ignores_case_ = ignored_case;
    return inner;
  }

  RegexInfo atom() {
    require(!is_at("*+?{") && !rest_.starts_with("\\b{"));
    if (consume("^") || consume("\\A") || consume("\\b") || consume("\\B"))
      return RegexInfo::empty_string();
    // With --crlf, the end of a line may take up a CR.
    if (consume(".") || consume("$") || consume("\\z")) return {};
    return info_for(consume("[") ? character_class() : single_character());
  }

  RegexInfo with_repeats(RegexInfo piece) {
    for (; is_at("?*+{"); consume("?")) {
      if (consume("?")) {
        piece = alternate(std::move(piece), RegexInfo::empty_string());
      } else if (consume("{")) {
        const std::size_t min_count = number(rest_.find_first_of(",}"), 10);
        if (consume(",") && !is_at("}")) number(rest_.find('}'), 10);
        require(consume("}"));
        piece = repeat(std::move(piece), min_count);
      } else {
        piece = repeat(std::move(piece), take_character(rest_) == '+' ? 1 : 0);
      }
    }
    return piece;
  }

  /// Call this after the `[`.
  Characters character_class() {
    Characters all = consume("^") ? Characters() : U"";
    // Leading dashes, or else a leading `]`, stand for themselves and start no range.
    if (is_at("]-")) {
      const char32_t first = take_character(rest_);
      require(!is_at("-"));
      if (all) *all += first;
    }
    while (is_supported_ && !consume("]")) {
      const Characters next = range();
      if (all && next && all->size() + next->size() <= RegexInfo::max_texts) {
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
    require(!rest_.starts_with("--") && consume("-"));
    const Characters last = class_member();
    require(first && last && *first <= *last);
    if (!first || !last || last->front() - first->front() > RegexInfo::max_texts) return {};
    std::u32string all;
    for (char32_t next = first->front(); next <= last->front(); ++next) all += next;
    return all;
  }

  Characters class_member() {
    const auto is_next = [this](std::string_view text) { return rest_.starts_with(text); };
    require(!is_at("[") && !is_next("&&") && !is_next("--") && !is_next("~~"));
    return single_character();
  }

  /// Parses one literal character or escape.
  Characters single_character() {
    const bool is_escaped = consume("\\");
    require(!rest_.empty());
    if (rest_.empty()) return {};
    const char32_t character = take_character(rest_);
    if (!is_escaped) return std::u32string{character};
    require(character < 0x80);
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
        if (consume("{")) {
          take_until(rest_, '}');
        } else if (!rest_.empty()) {
          take_character(rest_);
        }
        return {};
      case 'x':
        return std::u32string{hex_escape(2)};
      case 'u':
        return std::u32string{hex_escape(letter == 'u' ? 4 : 8)};
      default:
        require(!is_alphanumeric(letter) && letter != '<' && letter != '>');
        return std::u32string{static_cast<unsigned char>(letter)};
    }
  }

  char32_t hex_escape(std::size_t digits) {
    const bool is_braced = consume("{");
    const char32_t character = number(is_braced ? rest_.find('}') : digits, 16);
    require((!is_braced || consume("}")) && character <= last_character);
    return std::min(character, last_character);
  }

  std::uint32_t number(std::size_t digits, int base) {
    const std::string_view text = rest_.substr(0, digits);
    rest_.remove_prefix(text.size());
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
    require(error == std::errc() && end == text.end());
    return value;
  }

  [[nodiscard]] RegexInfo info_for(const Characters& characters) const {
    RegexInfo::Texts texts;
    for (const char32_t character : characters.value_or(U"")) {
      const Characters forms = ignores_case_ ? case_variants(character) : std::u32string{character};
      // U+FFFD is also what a stray byte is read as.
      if (!forms || character == replacement_character) return {};
      for (const char32_t form : *forms) texts.insert(lowered(utf8_of(form)));
    }
    return RegexInfo::one_of(std::move(texts));
  }

  std::string_view rest_;
  bool is_supported_ = true;
  bool ignores_case_ = false;
};

}  // namespace

Plan plan_for_pattern(std::string_view pattern) {
  return pattern.size() > max_pattern_length ? Plan() : PatternParser(pattern).plan();
}

}  // namespace hubward::index
