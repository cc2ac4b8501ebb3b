// The commands that hold other commands.
#include "protocols/shell/parser.hpp"

namespace hubward::shell {

bool Parser::compound_command(Command& into) {
  if (is_at_arithmetic()) {
    into.node = arithmetic_command();
  } else if (at_.accept("(")) {
    into.node = Group{.body = nonempty_list(), .is_subshell = true};
    expect(")");
  } else if (at_.accept_keyword("{")) {
    into.node = Group{.body = nonempty_list()};
    expect_keyword("}");
  } else if (at_.accept_keyword("if")) {
    into.node = if_command();
  } else if (at_.accept_keyword("while") || at_.accept_keyword("until")) {
    into.node = Loop{.condition = nonempty_list(), .body = loop_body()};
  } else if (at_.accept_keyword("for") || at_.accept_keyword("select")) {
    for_command(into);
  } else if (at_.accept_keyword("case")) {
    into.node = case_command();
  } else if (at_.accept_keyword("[[")) {
    into.node = conditional();
  } else if (at_.accept_keyword("coproc")) {
    into.node = coprocess();
  } else {
    return false;
  }
  return true;
}

If Parser::if_command() {
  If result;
  do {
    Script condition = nonempty_list();
    expect_keyword("then");
    result.branches.push_back({std::move(condition), nonempty_list()});
  } while (at_.accept_keyword("elif"));
  if (at_.accept_keyword("else")) result.otherwise = nonempty_list();
  expect_keyword("fi");
  return result;
}

void Parser::for_command(Command& into) {
  at_.skip_blanks();
  if (at_.is_at("((")) {
    Script header = script_of({.node = arithmetic_command(), .span = into.span});
    into.node = Loop{.condition = std::move(header), .body = loop_body()};
    return;
  }
  For result{.variable = std::string(plain_text(word()))};
  skip_lines();
  if (at_.accept_keyword("in")) {
    std::vector<Word>& items = result.items.emplace();
    for (at_.skip_blanks(); is_at_word(); at_.skip_blanks()) items.push_back(word());
  }
  result.body = loop_body();
  into.node = std::move(result);
}

Script Parser::loop_body() {
  at_.skip_blanks();
  at_.accept(";");
  skip_lines();
  const bool is_braced = at_.accept_keyword("{");
  if (!is_braced) expect_keyword("do");
  Script body = nonempty_list();
  expect_keyword(is_braced ? "}" : "done");
  return body;
}

Case Parser::case_command() {
  Case result;
  at_.skip_blanks();
  result.words.push_back(word());
  skip_lines();
  expect_keyword("in");
  for (skip_lines(); at_.peek() != '\0' && !at_.is_at_keyword("esac"); skip_lines()) {
    at_.accept("(");
    do {
      at_.skip_blanks();
      result.words.push_back(word());
      at_.skip_blanks();
    } while (at_.accept("|"));
    expect(")");
    result.bodies.push_back(list());
    if (!at_.accept(";;&") && !at_.accept(";;") && !at_.accept(";&")) break;
  }
  expect_keyword("esac");
  return result;
}

/// The operators do not matter here, so their grammar is not checked.
Test Parser::conditional() {
  Test result;
  for (skip_lines(); at_.peek() != '\0' && !at_.is_at_keyword("]]"); skip_lines()) {
    const bool is_regex = !result.words.empty() && plain_text(result.words.back()) == "=~";
    if (is_at_word() || (is_regex && contains("(|", at_.peek()))) {
      result.words.push_back(word(is_regex ? Position::regex : Position::argument));
    } else if (at_.peek() == ';') {
      fail_unexpected();
    } else {
      at_.take();
    }
  }
  expect_keyword("]]");
  return result;
}

Test Parser::arithmetic_command() {
  Test result;
  Word& expression = result.words.emplace_back(Word{.span = {at_.offset(), at_.offset()}});
  expect("((");
  expression.parts.push_back({Arithmetic{arithmetic('(', ')')}});
  expect(")");
  expression.span.end = at_.offset();
  return result;
}

Group Parser::coprocess() {
  const DepthGuard depth_guard(*this);
  at_.skip_blanks();
  // Only a compound command may have a name before it.
  Cursor ahead = at_;
  const bool has_name = !ahead.take_while(is_name_part).empty() && !at_.is_at_keyword("if") &&
                        !at_.is_at_keyword("while") && !at_.is_at_keyword("until");
  ahead.skip_blanks();
  for (const std::string_view opener : {"{", "if", "while", "until", "for", "case", "[["}) {
    if (has_name && (ahead.peek() == '(' || ahead.is_at_keyword(opener))) at_ = ahead;
  }
  return {.body = script_of(command()), .is_subshell = true};
}

}  // namespace hubward::shell
