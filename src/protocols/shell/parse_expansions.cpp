// What follows `$` or a backquote.
#include <algorithm>
#include <array>
#include <utility>

#include "protocols/shell/escapes.hpp"
#include "protocols/shell/parser.hpp"

namespace hubward::shell {
namespace {

constexpr bool is_special_parameter(char c) { return contains("@*#?-$!", c); }

/// An operation comes before any that is a prefix of it.
constexpr auto parameter_operations = std::to_array<std::string_view>(
    {":-", ":=", ":?", ":+", "##", "%%", "//", "/#", "/%", "^^", ",,", "-",
     "=",  "?",  "+",  "#",  "%",  "/",  "^",  ",",  ":",  "@",  "*"});

/// The length of what `text` has before an unescaped `quote`.
std::size_t length_before(std::string_view text, char quote) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != quote) length += text[length] == '\\' ? 2U : 1U;
  return std::min(length, text.size());
}

}  // namespace

void Parser::dollar(Word& into, bool quoted) {
  const DepthGuard depth_guard(*this);
  const char next = at_.peek();
  if (is_at_arithmetic()) {
    at_.accept("((");
    into.parts.push_back({Arithmetic{arithmetic('(', ')')}, quoted});
    expect(")");
  } else if (next == '(') {
    into.parts.push_back({Substitution{.body = substituted_commands()}, quoted});
  } else if (at_.accept("[")) {
    into.parts.push_back({Arithmetic{arithmetic('[', ']')}, quoted});
  } else if (at_.accept("{")) {
    into.parts.push_back({braced_parameter(quoted), quoted});
  } else if (!quoted && at_.accept("'")) {
    ansi_quoted(into);
  } else if (!quoted && at_.accept("\"")) {
    double_quoted(into);
  } else if (is_name_part(next) || is_special_parameter(next)) {
    std::string name = is_name_start(next) ? at_.take_while(is_name_part) : std::string{at_.take()};
    into.parts.push_back({std::make_unique<Parameter>(Parameter{std::move(name)}), quoted});
  } else {
    append_literal(into, '$', quoted);
  }
}

void Parser::ansi_quoted(Word& into) {
  const std::string_view source = at_.rest().substr(0, length_before(at_.rest(), '\''));
  const std::string text = unescaped(source, EscapeDialect::ansi_c);
  append_literal(into, std::string_view(text).substr(0, text.find('\0')), true);
  at_.skip(source.size());
  expect("'");
}

void Parser::backquoted(Word& into, bool quoted) {
  const std::size_t origin = at_.offset();
  std::string text;
  while (at_.peek() != '\0' && at_.peek() != '`') {
    const char next = at_.take();
    if (next != '\\' || at_.rest().empty()) {
      text += next;
      continue;
    }
    const char escaped = at_.take_raw();
    if (!contains(quoted ? "$`\\\"" : "$`\\", escaped)) text += next;
    text += escaped;
  }
  expect("`");
  ParseResult inner = Parser(text, origin, depth_).whole_script();
  if (inner.error) into.parts.push_back({Malformed{std::move(inner.error->message)}, quoted});
  into.parts.push_back({Substitution{.body = std::move(inner.script)}, quoted});
}

Script Parser::substituted_commands() {
  // The outer line's here-documents start after that line, not at a line break in the substitution.
  std::vector<PendingHeredoc> outer = std::exchange(pending_, {});
  ++open_substitutions_;
  expect("(");
  Script body = list();
  expect(")");
  --open_substitutions_;
  std::ranges::move(std::exchange(pending_, std::move(outer)), std::back_inserter(pending_));
  return body;
}

/// `((` starts two subshells, unless the inner parenthesis closes right before the outer.
bool Parser::is_at_arithmetic() const {
  Cursor ahead = at_;
  if (!ahead.accept("((")) return false;
  for (std::size_t unclosed = 1; unclosed > 0;) {
    switch (const char next = ahead.take()) {
      case '\0':
        return true;
      case '\\':
        ahead.take_raw();
        break;
      case '\'':
        ahead.skip(std::min(ahead.rest().find(next), ahead.rest().size()) + 1);
        break;
      case '"':
      case '`':
        ahead.skip(length_before(ahead.rest(), next) + 1);
        break;
      case '(':
        ++unclosed;
        break;
      case ')':
        --unclosed;
        break;
      default:
        break;
    }
  }
  return ahead.peek() == ')';
}

/// Reads up to and past the `close` that matches an `open` already taken.
Word Parser::arithmetic(char open, char close) {
  Word result{.span = {at_.offset(), at_.offset()}};
  for (std::size_t unclosed = 1; at_.peek() != '\0';) {
    if (at_.peek() == open) ++unclosed;
    if (at_.peek() == close && --unclosed == 0) break;
    piece(result);
  }
  result.span.end = at_.offset();
  expect({&close, 1});
  return result;
}

std::unique_ptr<Parameter> Parser::braced_parameter(bool quoted) {
  auto result = std::make_unique<Parameter>();
  if (Cursor ahead = at_; ahead.accept("#") || ahead.accept("!")) {
    if (is_name_part(ahead.peek()) || contains("@*#", ahead.peek())) result->prefix = at_.take();
  }
  result->name = is_special_parameter(at_.peek()) && !at_.is_at("$(") && !at_.is_at("${")
                     ? std::string{at_.take()}
                     : at_.take_while(is_name_part);
  if (at_.accept("[")) {
    Word& index = result->index.emplace();
    for (std::size_t unclosed = 1; at_.peek() != '\0' && at_.peek() != '}';) {
      if (at_.peek() == '[') ++unclosed;
      if (at_.peek() == ']' && --unclosed == 0) break;
      piece(index);
    }
    at_.accept("]");
  }
  const auto* operation = std::ranges::find_if(
      parameter_operations, [this](std::string_view one) { return at_.accept(one); });
  if (operation != parameter_operations.end()) result->operation = *operation;

  // A pattern has quoting of its own, even within double quotes.
  const bool is_pattern = !result->operation.empty() && contains("#%/^,", result->operation[0]);
  const char stop = result->operation.starts_with('/') ? '/' : '}';
  result->argument = parameter_argument(quoted && !is_pattern, stop);
  if (at_.accept("/")) result->replacement = parameter_argument(false, '}');
  expect("}");
  return result;
}

Word Parser::parameter_argument(bool quoted, char stop) {
  Word result{.span = {at_.offset(), at_.offset()}};
  while (at_.peek() != '\0' && at_.peek() != '}' && at_.peek() != stop) {
    if (!quoted && (at_.is_at("<(") || at_.is_at(">("))) {
      at_.take();
      result.parts.push_back(
          {Substitution{Substitution::Kind::file_to_write, substituted_commands()}});
    } else if (!quoted || at_.peek() == '"' || at_.is_at("$'")) {
      piece(result);
    } else if (at_.accept("'")) {
      // These quotes hide a brace, yet they stay in the text and what they hold is expanded.
      const std::string_view text = at_.rest().substr(0, at_.rest().find('\''));
      append_literal(result, '\'', true);
      interpolated(result, text, at_.offset());
      append_literal(result, '\'', true);
      at_.skip(text.size());
      expect("'");
    } else {
      quoted_piece(result, "$`\\\"}");
    }
  }
  result.span.end = at_.offset();
  return result;
}

}  // namespace hubward::shell
