// Redirections, and the here-documents that follow their line.
#include <algorithm>
#include <array>
#include <utility>

#include "protocols/shell/parser.hpp"

namespace hubward::shell {
namespace {

struct RedirectionSymbol {
  std::string_view text;
  Redirection::Kind kind;
  int descriptor;
};

/// A symbol comes before any that is a prefix of it.
constexpr auto redirection_symbols = [] {
  using enum Redirection::Kind;
  return std::to_array<RedirectionSymbol>({
      {"<<<", here_string, 0},
      {"<<-", here_document, 0},
      {"<<", here_document, 0},
      {"<&", duplicate, 0},
      {"<>", append, 0},
      {"<", read, 0},
      {">>", append, 1},
      {">&", duplicate, 1},
      {">|", write, 1},
      {">", write, 1},
      {"&>>", append, 1},
      {"&>", write, 1},
  });
}();

/// Takes the `2` or `{name}` that may stand right before `<` or `>`.
std::optional<int> take_descriptor(Cursor& at) {
  Cursor ahead = at;
  const std::string digits = ahead.take_while(is_digit);
  const bool is_named = digits.empty() && ahead.accept("{") &&
                        is_name(ahead.take_while(is_name_part)) && ahead.accept("}");
  const bool is_numbered = !digits.empty() && digits.size() < 10;
  if ((!is_named && !is_numbered) || (ahead.peek() != '<' && ahead.peek() != '>')) return {};
  at = ahead;
  return static_cast<int>(parse_integer(digits).value_or(-1));
}

bool ends_in_continuation(std::string_view line) {
  const std::size_t kept = line.find_last_not_of('\\') + 1;
  return (line.size() - kept) % 2 == 1;
}

}  // namespace

bool Parser::redirection(std::vector<Redirection>& into) {
  Cursor ahead = at_;
  const std::optional<int> descriptor = take_descriptor(ahead);
  if (!contains("<>&", ahead.peek()) || ahead.is_at("<(") || ahead.is_at(">(")) return false;
  const auto* symbol = std::ranges::find_if(
      redirection_symbols, [&](const RedirectionSymbol& one) { return ahead.accept(one.text); });
  if (symbol == redirection_symbols.end()) return false;

  at_ = ahead;
  at_.skip_blanks();
  into.push_back({symbol->kind, descriptor.value_or(symbol->descriptor), std::make_shared<Word>()});
  if (symbol->kind == Redirection::Kind::here_document) {
    queue_heredoc(into.back(), symbol->text == "<<-");
  } else if (symbol->kind == Redirection::Kind::duplicate && at_.accept("-")) {
    append_literal(*into.back().target, '-', false);  // A word may follow with no space.
  } else {
    *into.back().target = word();
  }
  return true;
}

void Parser::queue_heredoc(const Redirection& redirection, bool strips_tabs) {
  PendingHeredoc heredoc{.strips_tabs = strips_tabs, .body = redirection.target};
  const std::string_view source = at_.rest();
  const Word delimiter = word();
  const bool has_expansions = std::ranges::any_of(delimiter.parts, [](const WordPart& part) {
    return !std::holds_alternative<Literal>(part.node);
  });
  heredoc.is_literal = std::ranges::any_of(delimiter.parts, &WordPart::quoted);
  if (has_expansions) {
    // The delimiter is not expanded, so the here-document ends at its literal text.
    heredoc.delimiter = source.substr(0, delimiter.span.end - delimiter.span.begin);
    std::erase_if(heredoc.delimiter, [](char c) { return contains("'\"\\", c); });
  } else {
    for (const WordPart& part : delimiter.parts) {
      heredoc.delimiter += std::get<Literal>(part.node).text;
    }
  }
  pending_.push_back(std::move(heredoc));
}

void Parser::read_heredocs() {
  for (const PendingHeredoc& heredoc : std::exchange(pending_, {})) {
    const std::size_t start = at_.offset();
    const std::string text = heredoc_text(heredoc);
    heredoc.body->span = {start, at_.offset()};
    if (heredoc.is_literal) {
      append_literal(*heredoc.body, text, true);
    } else {
      interpolated(*heredoc.body, text, start);
    }
  }
}

std::string Parser::heredoc_text(const PendingHeredoc& heredoc) {
  const auto take_raw_line = [this] {
    const std::string_view line = at_.rest().substr(0, at_.rest().find('\n'));
    at_.skip(line.size() + 1);
    return line;
  };
  std::string text;
  while (!at_.rest().empty()) {
    if (heredoc.strips_tabs) at_.skip(at_.rest().find_first_not_of('\t'));
    const Cursor start = at_;
    std::string line;
    std::string_view part = take_raw_line();
    for (; !heredoc.is_literal && ends_in_continuation(part); part = take_raw_line()) {
      line += part.substr(0, part.size() - 1);
    }
    line += part;
    if (line == heredoc.delimiter) break;
    // Within `$(…)`, bash lets the closing parenthesis share the delimiter's line.
    if (std::string_view after = line; open_substitutions_ > 0 &&
                                       consume_prefix(after, heredoc.delimiter) &&
                                       contains(after, ')')) {
      at_ = start;
      at_.skip(heredoc.delimiter.size());
      break;
    }
    text.append(line) += '\n';
  }
  return text;
}

}  // namespace hubward::shell
