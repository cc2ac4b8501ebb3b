// Words and their quoting.
#include "protocols/shell/parser.hpp"

namespace hubward::shell {
namespace {

std::string_view unquoted_ending(const Word& word) {
  return word.parts.empty() ? std::string_view() : unquoted_text(word.parts.back());
}

}  // namespace

void append_literal(Word& word, std::string_view text, bool quoted) {
  if (!word.parts.empty() && word.parts.back().quoted == quoted) {
    if (auto* last = std::get_if<Literal>(&word.parts.back().node)) {
      last->text += text;
      return;
    }
  }
  word.parts.push_back({Literal{std::string(text)}, quoted});
}

bool is_assignment(const Word& word) {
  if (word.parts.empty()) return false;
  const std::string_view first = unquoted_text(word.parts.front());
  const std::string_view after_name = first.substr(name_length(first));
  if (after_name.size() == first.size()) return false;
  if (!after_name.starts_with('[')) {
    return after_name.starts_with('=') || after_name.starts_with("+=");
  }
  return std::ranges::any_of(word.parts, [](const WordPart& part) {
    return contains(unquoted_text(part), "]=") || contains(unquoted_text(part), "]+=");
  });
}

bool Parser::is_at_word() { return !ends_word(at_.peek()) || at_.is_at("<(") || at_.is_at(">("); }

bool Parser::opens_pattern_group(const Word& so_far, Position position) const {
  const std::string_view ending = unquoted_ending(so_far);
  const bool names_a_function = position == Position::command && at_.is_at("()");
  return position == Position::regex ||
         (!ending.empty() && contains("?*+@!", ending.back()) && !names_a_function);
}

Word Parser::word(Position position) {
  Word result{.span = {at_.offset(), at_.offset()}};
  bool may_have_subscript = position == Position::command || position == Position::element;
  for (;; result.span.end = at_.offset()) {
    const char next = at_.peek();
    if (next == '[' && std::exchange(may_have_subscript, false) &&
        (position == Position::command ? is_name(plain_text(result)) : result.parts.empty())) {
      bracketed(result, '[', ']');
    } else if (!ends_word(next) || (position == Position::regex && next == '|')) {
      piece(result);
    } else if (at_.is_at("<(") || at_.is_at(">(")) {
      using enum Substitution::Kind;
      const Substitution::Kind kind = at_.take() == '<' ? file_to_read : file_to_write;
      result.parts.push_back({Substitution{kind, substituted_commands()}});
    } else if (next == '(' && opens_pattern_group(result, position)) {
      bracketed(result, '(', ')');
    } else if (next == '(' && unquoted_ending(result).ends_with('=') && is_assignment(result)) {
      result.parts.push_back({array_elements()});
    } else {
      break;
    }
  }
  if (result.parts.empty()) fail_unexpected();
  return result;
}

/// One character, quotation or expansion, outside double quotes.
void Parser::piece(Word& into) {
  switch (const char next = at_.take()) {
    case '\\':
      append_literal(into, at_.rest().empty() ? next : at_.take_raw(), true);
      break;
    case '\'':
      single_quoted(into);
      break;
    case '"':
      double_quoted(into);
      break;
    case '$':
      dollar(into, false);
      break;
    case '`':
      backquoted(into, false);
      break;
    default:
      append_literal(into, next, false);
  }
}

void Parser::single_quoted(Word& into) {
  const std::string_view text = at_.rest().substr(0, at_.rest().find('\''));
  append_literal(into, text, true);
  at_.skip(text.size());
  expect("'");
}

void Parser::double_quoted(Word& into) {
  if (at_.peek() == '"') append_literal(into, "", true);
  while (at_.peek() != '\0' && at_.peek() != '"') quoted_piece(into, "$`\\\"");
  expect("\"");
}

/// One character or expansion, where a backslash escapes only `escapable`.
void Parser::quoted_piece(Word& into, std::string_view escapable) {
  const char next = at_.take();
  if (next == '$') {
    dollar(into, true);
  } else if (next == '`') {
    backquoted(into, contains(escapable, '"'));
    into.parts.back().quoted = true;
  } else if (next == '\\' && !at_.rest().empty()) {
    const char escaped = at_.take_raw();
    if (!contains(escapable, escaped)) append_literal(into, next, true);
    append_literal(into, escaped, true);
  } else {
    append_literal(into, next, true);
  }
}

/// A subscript or a pattern's group, within which blanks and operators are text.
void Parser::bracketed(Word& into, char open, char close) {
  std::size_t unclosed = 0;
  do {
    const char next = at_.peek();
    if (next == '\0') {
      expect({&close, 1});
      return;
    }
    if (next == open) ++unclosed;
    if (next == close) --unclosed;
    piece(into);
  } while (unclosed > 0);
}

/// Parses text in which only expansions are special, like a here-document's. bash parses those only
/// when it reaches them.
void Parser::interpolated(Word& into, std::string_view text, std::size_t origin) const {
  Parser inner(text, origin, depth_ + 1);
  append_literal(into, "", true);
  while (inner.at_.peek() != '\0') inner.quoted_piece(into, "$`\\");
  if (inner.error_) into.parts.push_back({Malformed{std::move(inner.error_->message)}, true});
}

ArrayLiteral Parser::array_elements() {
  const DepthGuard depth_guard(*this);
  ArrayLiteral result;
  at_.take();
  for (skip_lines(); is_at_word(); skip_lines()) result.elements.push_back(word(Position::element));
  expect(")");
  return result;
}

}  // namespace hubward::shell
