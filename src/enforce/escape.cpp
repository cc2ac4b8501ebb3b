#include "enforce/escape.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view quote_bar = "\n  │ ";
/// The width allows for terminals that draw the bar as a wide character.
constexpr std::size_t quote_bar_columns = 5;
constexpr std::size_t tab_columns = 8;

/// Takes as much of a line as is sure to fit, and at least one character.
std::string_view take_row(std::string_view& line, std::size_t columns) {
  const std::string_view whole = line;
  std::size_t used = quote_bar_columns;
  for (std::string_view rest = line; !rest.empty(); line = rest) {
    const char32_t c = take_character(rest);
    const std::size_t width = c < 0x80 ? 1 : 2;
    used += c == '\t' ? tab_columns : width;
    if (columns != 0 && used > columns && line.size() < whole.size()) break;
  }
  return whole.substr(0, whole.size() - line.size());
}

}  // namespace

std::string escape_invisible(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    const bool breaks_line = c == '\r' || c == U'\u2028' || c == U'\u2029';
    result += is_invisible(c) || breaks_line
                  ? fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c))
                  : utf8_of(c);
  }
  return result;
}

std::string on_one_line(std::string_view text) {
  return escape_invisible(replace_all(trim(text), "\n", " ⏎ "));
}

std::string blockquote(std::string_view text, std::size_t columns) {
  std::string lines;
  for (text = trim_end(text); !text.empty();) {
    const std::string line = escape_invisible(take_line(text));
    if (line.empty()) lines += quote_bar;
    for (std::string_view rest = line; !rest.empty();) {
      lines.append(quote_bar).append(take_row(rest, columns));
    }
  }
  return lines;
}

}  // namespace hubward::enforce
