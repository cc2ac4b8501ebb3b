// Seeded files, and patterns and globs that are likely to match some of them.
#pragma once

#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::search {

class Inventor {
 public:
  explicit Inventor(unsigned seed)
      : random_(seed),
        has_long_lines_(seed % 2 == 0),
        line_break_(seed % 4 == 0 ? "n\nl" : "n\tl") {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  std::string path() {
    std::string path;
    for (std::size_t depth = below(4); depth > 0; --depth) {
      path += pick({"src", "lib", "a b", ".hidden", "é", "x.c", "[a]", "-n"}) + '/';
    }
    path += pick(
        {"main", "a", "Util", "#1", "!x", "q?", "s*", "{b}", line_break_, "\xFF", "-e", "日本"});
    path += pick({".c.txt", ".h", ".py", ".md", ".", "_test.go", ".H", " ", ".tar.gz"});
    return paths_.emplace_back(path);
  }

  /// Text in one of the forms in which it is found in repositories.
  std::string content() {
    const std::string_view end = below(5) == 0 ? "\r\n" : "\n";
    std::string text;
    for (std::size_t count = below(6); count > 0; --count) text.append(line()).append(end);
    switch (below(16)) {
      case 0:
        return in_utf16(text, below(2) == 0);
      case 1:
        return "\xEF\xBB\xBF" + text;
      case 2:
        return text + line();
      case 3:
        return text.insert(below(text.size() + 1), pick({"\xFF", "\xC3", "\xE2\x82", "\r"}));
      case 4:
        return text.insert(below(text.size() + 1), 1, '\0');
      case 5:
        // The line straddles two of the pieces in which files are read.
        return filler(65'536 - below(12)) + line() + text;
      case 6:
        return text + filler(has_long_lines_ || below(2) == 0 ? 5000 : 75'000) + '\0' + line();
      default:
        return text;
    }
  }

  std::string pattern(int depth = 0) {
    const std::string source = lines_[below(lines_.size())];
    std::string_view rest = source;
    for (std::size_t count = below(8); count > 0 && rest.size() > 4; --count) take_character(rest);

    const bool ignores_case = below(4) == 0;
    std::string text = ignores_case ? "(?i)" : "";
    for (std::size_t count = 3 + below(9); count > 0 && !rest.empty(); --count) {
      const char32_t character = take_character(rest);
      text += spelling_of(ignores_case ? in_another_case(character) : character, depth);
      if (below(12) == 0) text += pick({"?", "*", "+", "{1}", "{0,2}", "{1,}", "{2}", "+?", "??"});
      if (below(60) == 0) text += oddity();
    }
    if (below(8) == 0) text = pick({"^", "\\b", ".*", "\\A"}) + text;
    if (below(8) == 0) text += pick({"$", "\\b", ".*", "\\s*$", "\\z"});
    return depth < 2 && below(6) == 0 ? text + '|' + pattern(depth + 1) : text;
  }

  std::string glob() {
    const std::string source = paths_[below(paths_.size())];
    std::string text = pick({"", "", "", "!", "/", "**/", "!**/"});
    const std::vector<std::string_view> names = split(source, '/');
    const std::size_t first = below(2) * below(names.size());
    const std::size_t last = below(3) == 0 ? first : names.size() - 1;
    for (std::size_t at = first; at <= last; ++at) {
      text += (at == first ? "" : "/") + glob_for(names[at]);
    }
    return text + pick({"", "", "", "", "", "/", "/**", "/*", "*"});
  }

 private:
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[below(choices.size())]);
  }

  [[nodiscard]] std::string filler(std::size_t size) const {
    std::string text(size, '=');
    for (std::size_t at = 0; at < size && !has_long_lines_; at += 4000) text[at] = '\n';
    return text;
  }

  std::string line() {
    std::string text;
    for (std::size_t count = 1 + below(4); count > 0; --count) {
      text += pick({"kmalloc", "Parse",  "HTTP",   "aaab",     "straße",  "STRAẞE", "\u212Aelvin",
                    "ſtop",    "Σοφός",  "привет", "İstanbul", "ǅungla",  "日本語", "😀ok",
                    "x[0]",    "a.b",    "f(x)",   "1024",     "c:\\dir", "ÉCOLE",  "µs",
                    "ᲐᲑᲒ",     "\u2126", "a-z",    "{k}",      "ababab",  "\uFFFD", "#if"});
      text += pick({" ", "_", "", "", "\t", "->"});
    }
    return lines_.emplace_back(text);
  }

  static std::string in_utf16(std::string_view text, bool is_big_endian) {
    std::string bytes;
    const auto add = [&](char32_t unit) {
      const auto high = static_cast<char>(unit / 256);
      const auto low = static_cast<char>(unit % 256);
      bytes += is_big_endian ? std::string{high, low} : std::string{low, high};
    };
    for (add(0xFEFF); !text.empty();) add(std::min<char32_t>(take_character(text), 0xFFFD));
    return bytes;
  }

  char32_t in_another_case(char32_t character) {
    for (const std::u32string_view forms :
         {U"kK\u212A", U"sSſ", U"ßẞ", U"Σσς", U"пП", U"еЕ", U"ǄǅǆÉé", U"µμΜ", U"Აა", U"\u2126Ωω",
          U"İiIı", U"aA", U"tT", U"lL", U"вВᲀ"}) {
      if (forms.find(character) != std::u32string_view::npos) return forms[below(forms.size())];
    }
    return character;
  }

  std::string spelling_of(char32_t character, int depth) {
    const std::string plain = utf8_of(character);
    std::string escaped = (contains("\\.+*?()|[]{}^$#&-~", plain) ? "\\" : "") + plain;
    const auto number = static_cast<std::uint32_t>(character);
    switch (below(48)) {
      case 0:
        return pick({".", "\\w", "\\S", "\\pL", "\\p{Greek}", "[^q]", "[[:alpha:]]", "\\D"});
      case 1:
        return fmt::format("[{}{}{}]", pick({"", "x", "]", "-", "\\d"}), escaped, pick({"", "-"}));
      case 2:
        return fmt::format("[\\x{{{:x}}}-\\x{{{:x}}}]", number - below(3), number + below(3));
      case 3:
        return fmt::format("\\U{:08X}", number);
      case 4:
        return fmt::format("{}{})", pick({"(", "(?:", "(?i:", "(?-i:", "(?s:", "(?-u:"}), escaped);
      case 5:
        return fmt::format("({}|{})", escaped, depth < 2 ? pattern(depth + 1) : "");
      default:
        return escaped;
    }
  }

  /// Syntax that is rare, or faulty.
  std::string oddity() {
    return pick({"(",     ")",     "[",           "]",     "{",       "}",     "\\",        "|",
                 "(?x) ", "(?i)",  "(?-i)",       "(?U)",  "\\n",     "\\r?",  "\\B",       "{,2}",
                 "{ 1 }", "{0}",   "[a-z&&[^b]]", "[a--]", "(?P<n>)", "\\xFF", "\\x61",     "\\<",
                 "\\1",   "(?=a)", "(?-u)\\xC3",  "()",    "[\\n]?",  "\\/",   "[^\\s\\S]?"});
  }

  std::string glob_for(std::string_view name) {
    const std::size_t at = below(name.size());
    const std::string_view start = name.substr(0, at);
    const std::string_view end = name.substr(at);
    std::string text;
    switch (below(10)) {
      case 0:
        text = pick({"*", "**", "***", "{src,lib}", "{a,}*", "*.{h,py}", "{src/*,*.md}", "[!a]*"});
        break;
      case 1:
      case 2:
        text = fmt::format("*{}", end);
        break;
      case 3:
        text = fmt::format("{}{}", start, pick({"*", "**"}));
        break;
      case 4:
        text = fmt::format("{}{}{}", start, pick({"?", "[a-z]", "[A-Z0-9]", "\\"}), end.substr(1));
        break;
      case 5:
        text = fmt::format("{}{{{},{}}}", start, end, pick({"*", ".h", "x/y"}));
        break;
      default:
        text = name;
    }
    // A call's arguments are JSON.
    return is_utf8(text) ? text : "*";
  }

  std::mt19937 random_;
  /// A long line grows ripgrep's buffer, so that it meets a late NUL of the next file earlier.
  /// With both in one tree, it would not agree with itself.
  bool has_long_lines_;
  /// One such name leaves most globs to ripgrep, so few trees have it.
  std::string_view line_break_;
  std::vector<std::string> paths_;
  std::vector<std::string> lines_;
};

}  // namespace hubward::search
