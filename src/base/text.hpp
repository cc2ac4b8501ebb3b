// These text helpers work on bytes. Letter case is ASCII's, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hubward {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool contains(std::string_view text, char c) {
  return text.find(c) != std::string_view::npos;
}

/// Returns whether `text` has only letters, digits and characters of `punctuation`.
bool is_alnum_or(std::string_view text, std::string_view punctuation);

std::string lowered(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);

/// Removes `prefix` from `text` if it is there, and returns whether it was.
bool consume_prefix(std::string_view& text, std::string_view prefix);
bool consume_suffix(std::string_view& text, std::string_view suffix);

/// Removes and returns what precedes `separator`, or all of `text`. The separator is dropped.
std::string_view take_until(std::string_view& text, char separator);

/// Removes and returns the first line, without its LF or CRLF.
std::string_view take_line(std::string_view& text);

/// Returns the non-empty parts between separators.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::optional<std::int64_t> parse_integer(std::string_view text);

/// Understands true/false, yes/no, on/off and 1/0, in any letter case.
std::optional<bool> parse_boolean(std::string_view text);

/// Returns the count with its noun: "1 file", "2 files".
std::string pluralize(std::size_t count, std::string_view noun);

/// Returns "Did you mean x?" for the name that `typed` probably misspells, or else `fallback`.
std::string suggest(std::string_view typed, std::span<const std::string_view> names,
                    std::string_view fallback);

/// Quotes one word for a POSIX shell, if it needs that.
std::string shell_quote(std::string_view text);

}  // namespace hubward
