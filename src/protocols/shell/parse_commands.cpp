// Lists, pipelines and simple commands.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "protocols/shell/parser.hpp"

namespace hubward::shell {

ParseResult parse(std::string_view text) {
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    return {.error = SyntaxError{"it holds a NUL byte", nul}};
  }
  return Parser(text, 0, 0).whole_script();
}

Script script_of(Command command) {
  Script script(1);
  script.front().pipelines.emplace_back().commands.push_back(std::move(command));
  return script;
}

ParseResult Parser::whole_script() {
  Script script = list();
  if (at_.peek() != '\0') fail_unexpected();
  return {std::move(script), std::move(error_)};
}

void Parser::fail(std::string message) {
  if (!error_) error_ = SyntaxError{std::move(message), at_.offset()};
  at_.skip(at_.rest().size());
}

void Parser::fail_unexpected() {
  if (at_.peek() == '\0') {
    fail("it ends too early");
    return;
  }
  const std::string_view rest = at_.rest();
  const std::string_view token = rest.substr(0, rest.find_first_of(" \t\n", 1));
  fail(token.starts_with('\n') ? "a line ends too early"
                               : fmt::format("`{}` is out of place", abridged(token, 20)));
}

void Parser::expect(std::string_view symbol) {
  if (at_.accept(symbol)) return;
  if (at_.peek() == '\0') fail(fmt::format("a closing {} is missing", symbol));
  fail_unexpected();
}

void Parser::expect_keyword(std::string_view keyword) {
  if (at_.accept_keyword(keyword)) return;
  if (at_.peek() == '\0') fail(fmt::format("`{}` is missing", keyword));
  fail_unexpected();
}

void Parser::skip_lines() {
  for (at_.skip_blanks(); at_.accept("\n"); at_.skip_blanks()) read_heredocs();
}

bool Parser::is_at_list_end() {
  constexpr std::array closers = {"then", "else", "elif", "fi", "do", "done", "esac", "}"};
  const char next = at_.peek();
  if (next == '\0' || next == ')' || next == ';') return true;
  return std::ranges::any_of(closers, [&](std::string_view closer) {
    return closer.front() == next && at_.is_at_keyword(closer);
  });
}

Script Parser::list() {
  const DepthGuard depth_guard(*this);
  Script script;
  for (skip_lines(); !is_at_list_end(); skip_lines()) {
    Statement next = statement();
    next.in_background = at_.accept("&");
    const bool is_separated = next.in_background || at_.peek() == '\n' ||
                              (!at_.is_at(";;") && !at_.is_at(";&") && at_.accept(";"));
    if (error_) break;
    script.push_back(std::move(next));
    if (!is_separated) break;
  }
  return script;
}

Script Parser::nonempty_list() {
  Script script = list();
  if (script.empty()) fail_unexpected();
  return script;
}

Statement Parser::statement() {
  Statement result;
  for (bool after_failure = false;; skip_lines()) {
    result.pipelines.push_back(pipeline());
    result.pipelines.back().after_failure = after_failure;
    after_failure = at_.accept("||");
    if (!after_failure && !at_.accept("&&")) return result;
  }
}

Pipeline Parser::pipeline() {
  Pipeline result;
  bool has_prefix = false;
  for (;; has_prefix = true, at_.skip_blanks()) {
    if (at_.accept_keyword("!")) {
      result.is_negated = !result.is_negated;
      continue;
    }
    // With any other option, `time` means the program and not the keyword.
    Cursor ahead = at_;
    if (!ahead.accept_keyword("time")) break;
    for (const std::string_view option : {"-p", "--"}) {
      ahead.skip_blanks();
      ahead.accept_keyword(option);
    }
    ahead.skip_blanks();
    if (ahead.peek() == '-') break;
    at_ = ahead;
  }
  if (has_prefix && (at_.peek() == '\n' || is_at_list_end())) return result;
  for (;; skip_lines()) {
    result.commands.push_back(command());
    if (at_.is_at("||") || !at_.accept("|")) return result;
    at_.accept("&");
  }
}

Command Parser::command() {
  Command result{.span = {at_.offset(), at_.offset()}};
  if (is_at_list_end()) {
    fail_unexpected();
  } else if (at_.accept_keyword("function")) {
    at_.skip_blanks();
    result.node = function_body(word());
  } else if (compound_command(result)) {
    do {
      result.span.end = at_.offset();
      at_.skip_blanks();
    } while (redirection(result.redirections));
  } else {
    simple_command(result);
  }
  return result;
}

void Parser::simple_command(Command& into) {
  SimpleCommand simple;
  for (;; into.span.end = at_.offset(), at_.skip_blanks()) {
    if (redirection(into.redirections)) continue;
    if (!is_at_word()) break;
    Word next = word(simple.words.empty() ? Position::command : Position::argument);
    const bool assigns = simple.words.empty() && is_assignment(next);
    (assigns ? simple.assignments : simple.words).push_back(std::move(next));
  }
  const bool has_only_words = simple.assignments.empty() && into.redirections.empty();
  if (has_only_words && simple.words.empty()) fail_unexpected();
  if (has_only_words && simple.words.size() == 1 && at_.peek() == '(') {
    into.node = function_body(simple.words.front());
  } else {
    into.node = std::move(simple);
  }
}

Function Parser::function_body(const Word& name) {
  const DepthGuard depth_guard(*this);
  at_.skip_blanks();
  if (Cursor ahead = at_; ahead.accept("(")) {
    ahead.skip_blanks();
    if (ahead.accept(")")) at_ = ahead;
  }
  skip_lines();
  const Cursor start = at_;
  auto body = std::make_shared<Command>(command());
  if (!error_ && std::holds_alternative<SimpleCommand>(body->node)) {
    at_ = start;
    fail_unexpected();
  }
  return {std::string(plain_text(name)), std::move(body)};
}

}  // namespace hubward::shell
