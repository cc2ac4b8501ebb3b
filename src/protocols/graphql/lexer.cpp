#include "protocols/graphql/lexer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace hubward::graphql {
namespace {

constexpr std::string_view block_quote = R"(""")";

std::string take_run(std::string_view& text, std::string_view punctuation) {
  const auto* end = std::ranges::find_if(
      text, [&](char c) { return !is_alphanumeric(c) && !contains(punctuation, c); });
  std::string run(text.begin(), end);
  text.remove_prefix(run.size());
  return run;
}

/// A letter after the digits starts the next token, as it does for GitHub's own lexer.
std::string take_number(std::string_view& text) {
  const auto skip_digits = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };
  std::size_t end = skip_digits(1);
  for (const std::string_view marks : {".", "eE"}) {
    if (end == text.size() || !contains(marks, text[end])) continue;
    const std::size_t digits = std::min(text.find_first_not_of("+-", end + 1), text.size());
    if (skip_digits(digits) > digits) end = skip_digits(digits);
  }
  std::string number(text.substr(0, end));
  text.remove_prefix(end);
  return number;
}

/// The common indentation stays, since nothing here depends on it.
Result<std::string> take_block_string(std::string_view& text) {
  std::string value;
  while (!consume_prefix(text, block_quote)) {
    if (text.empty()) return fail(ErrorKind::usage, "a block string is not closed");
    if (consume_prefix(text, R"(\""")")) {
      value += block_quote;
    } else {
      value += text.front();
      text.remove_prefix(1);
    }
  }
  return value;
}

/// The escapes are JSON's. GitHub also accepts raw line breaks, which JSON does not.
Result<std::string> take_string(std::string_view& text) {
  std::string json = "\"";
  while (!consume_prefix(text, "\"")) {
    const std::size_t length = text.starts_with('\\') ? 2 : 1;
    if (text.size() < length) return fail(ErrorKind::usage, "a string is not closed");
    const auto byte = static_cast<unsigned char>(text.front());
    json += byte < ' ' ? fmt::format("\\u{:04x}", byte) : std::string(text.substr(0, length));
    text.remove_prefix(length);
  }
  const Result<Json> value = parse_json(json + '"');
  if (!value) return fail(ErrorKind::usage, "a string has an invalid escape or character");
  return value->get<std::string>();
}

Result<Token> take_token(std::string_view& text) {
  using enum Token::Kind;
  const char first = text.front();
  if (is_letter(first) || first == '_') return Token{name, take_run(text, "_")};
  if (is_digit(first) || first == '-') return Token{number, take_number(text)};
  if (consume_prefix(text, "...")) return Token{punctuator, "..."};
  if (first == '"') {
    const bool is_block = consume_prefix(text, block_quote);
    if (!is_block) text.remove_prefix(1);
    std::string value = TRY(is_block ? take_block_string(text) : take_string(text));
    return Token{string, std::move(value)};
  }
  if (!contains("!$():=@[]{}", first)) return fail(ErrorKind::usage, "it has a stray character");
  text.remove_prefix(1);
  return Token{punctuator, {first}};
}

}  // namespace

Result<std::vector<Token>> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  while (!text.empty()) {
    if (consume_prefix(text, "\xEF\xBB\xBF")) continue;
    if (contains(" \t\r\n,", text.front())) {
      text.remove_prefix(1);
    } else if (text.front() == '#') {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      // Lexers disagree on whether a lone CR ends a comment, which could hide a field from one.
      if (text.substr(end).starts_with('\r') && !text.substr(end).starts_with("\r\n")) {
        return fail(ErrorKind::usage, "a comment ends with a lone carriage return");
      }
      text.remove_prefix(end);
    } else {
      tokens.push_back(TRY(take_token(text)));
    }
  }
  tokens.emplace_back();
  return tokens;
}

}  // namespace hubward::graphql
