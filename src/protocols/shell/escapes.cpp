#include "protocols/shell/escapes.hpp"

#include <charconv>
#include <optional>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::shell {
namespace {

std::optional<std::uint32_t> take_number(std::string_view& text, int base, std::size_t max_digits) {
  const std::string_view digits = text.substr(0, max_digits);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - digits.begin()));
  return number;
}

std::string byte_of(std::uint32_t number) { return {static_cast<char>(number & 0xFFU)}; }

/// Takes what follows a backslash, if it is an escape.
std::optional<std::string> take_escape(std::string_view& text, EscapeDialect dialect) {
  constexpr std::string_view letters = "abeEfnrtv\\'\"?";
  constexpr std::string_view meanings = "\a\b\x1b\x1b\f\n\r\t\v\\'\"?";
  if (text.empty()) return std::nullopt;
  const char kind = text.front();
  std::string_view rest = text.substr(1);
  std::optional<std::string> result;
  if (const std::size_t at = letters.find(kind); at != std::string_view::npos) {
    if (dialect != EscapeDialect::echo || !contains("'\"?", kind)) result = {meanings[at]};
  } else if (is_digit(kind)) {
    rest = text;
    const std::size_t max_digits = dialect == EscapeDialect::echo && kind == '0' ? 4 : 3;
    if (const auto number = take_number(rest, 8, max_digits)) result = byte_of(*number);
  } else if (kind == 'x') {
    const bool is_braced = dialect == EscapeDialect::ansi_c && consume_prefix(rest, "{");
    if (const auto number = take_number(rest, 16, is_braced ? 8 : 2)) result = byte_of(*number);
    if (is_braced) consume_prefix(rest, "}");
  } else if (kind == 'u' || kind == 'U') {
    if (const auto number = take_number(rest, 16, kind == 'u' ? 4 : 8)) result = utf8_of(*number);
  } else if (kind == 'c' && dialect == EscapeDialect::ansi_c && !rest.empty()) {
    result = byte_of(static_cast<unsigned char>(rest.front()) & 0x1FU);
    rest.remove_prefix(1);
  }
  if (result) text = rest;
  return result;
}

}  // namespace

std::string unescaped(std::string_view text, EscapeDialect dialect) {
  std::string result;
  while (contains(text, '\\')) {
    result += take_until(text, '\\');
    if (dialect == EscapeDialect::echo && text.starts_with('c')) return result;
    result += take_escape(text, dialect).value_or("\\");
  }
  return result.append(text);
}

std::string quote_word(std::string_view text) {
  return '\'' + replace_all(text, "'", "'\\''") + '\'';
}

}  // namespace hubward::shell
