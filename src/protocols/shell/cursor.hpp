// A position in shell text. The cursor skips backslash-newline, which bash removes even inside an
// operator or a keyword.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "protocols/shell/parse.hpp"

namespace hubward::shell {

constexpr bool is_name_start(char c) { return is_letter(c) || c == '_'; }
constexpr bool is_name_part(char c) { return is_alphanumeric(c) || c == '_'; }

/// Returns the length of the variable name that `text` starts with.
constexpr std::size_t name_length(std::string_view text) {
  if (text.empty() || !is_name_start(text.front())) return 0;
  std::size_t length = 1;
  while (length < text.size() && is_name_part(text[length])) ++length;
  return length;
}

constexpr bool is_name(std::string_view text) {
  return !text.empty() && name_length(text) == text.size();
}

constexpr bool ends_word(char c) { return c == '\0' || contains(" \t\n;&|()<>", c); }

class Cursor {
 public:
  /// `text` must not contain NUL. `origin` is its offset in the enclosing text.
  Cursor(std::string_view text, std::size_t origin) : rest_(text), end_(origin + text.size()) {}

  /// Returns the next character, or NUL at the end.
  char peek() {
    while (rest_.starts_with("\\\n")) rest_.remove_prefix(2);
    return rest_.empty() ? '\0' : rest_.front();
  }

  char take() {
    peek();
    return take_raw();
  }

  /// Takes the next character, even if it starts a line continuation.
  char take_raw() {
    if (rest_.empty()) return '\0';
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool accept(std::string_view expected) {
    const std::string_view before = rest_;
    if (std::ranges::all_of(expected, [this](char c) { return take() == c; })) return true;
    rest_ = before;
    return false;
  }

  /// Accepts `keyword` only if it is a whole word.
  bool accept_keyword(std::string_view keyword) {
    const std::string_view before = rest_;
    if (accept(keyword) && ends_word(peek())) return true;
    rest_ = before;
    return false;
  }

  [[nodiscard]] bool is_at(std::string_view text) const { return Cursor(*this).accept(text); }
  [[nodiscard]] bool is_at_keyword(std::string_view keyword) const {
    return Cursor(*this).accept_keyword(keyword);
  }

  std::string take_while(bool (*wanted)(char)) {
    std::string taken;
    while (wanted(peek())) taken += take_raw();
    return taken;
  }

  /// Skips spaces, tabs and a comment.
  void skip_blanks() {
    while (peek() == ' ' || peek() == '\t') take_raw();
    if (peek() == '#') skip(rest_.find('\n'));
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }
  [[nodiscard]] std::size_t offset() const { return end_ - rest_.size(); }

 private:
  std::string_view rest_;
  std::size_t end_;
};

}  // namespace hubward::shell
