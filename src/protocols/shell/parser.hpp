// The recursive descent parser behind `parse`. Words and commands contain each other, so it is one
// class, with a file for each part of the grammar. The first error is kept and ends the input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/cursor.hpp"
#include "protocols/shell/parse.hpp"

namespace hubward::shell {

class Parser {
 public:
  Parser(std::string_view text, std::size_t origin, std::size_t depth)
      : at_(text, origin), depth_(depth) {}

  ParseResult whole_script();

 private:
  class DepthGuard {
   public:
    explicit DepthGuard(Parser& parser) : parser_(parser) {
      if (++parser_.depth_ > max_nesting) parser_.fail("it is nested too deeply");
    }
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  struct PendingHeredoc {
    std::string delimiter;
    bool is_literal = false;
    bool strips_tabs = false;
    std::shared_ptr<Word> body;
  };

  enum class Position : std::uint8_t {
    argument,
    command,  ///< Here `name[a b]=c` is one word.
    element,  ///< Here `[a b]=c` is one word.
    regex,    ///< Here parentheses and `|` are part of the word.
  };

  // parse_commands.cpp
  void fail(std::string message);
  void fail_unexpected();
  void expect(std::string_view symbol);
  void expect_keyword(std::string_view keyword);
  void skip_lines();
  bool is_at_list_end();
  Script list();
  Script nonempty_list();
  Statement statement();
  Pipeline pipeline();
  Command command();
  void simple_command(Command& into);
  Function function_body(const Word& name);

  // parse_compounds.cpp
  bool compound_command(Command& into);
  If if_command();
  void for_command(Command& into);
  Script loop_body();
  Case case_command();
  Test conditional();
  Test arithmetic_command();
  Group coprocess();

  // parse_redirections.cpp
  bool redirection(std::vector<Redirection>& into);
  void queue_heredoc(const Redirection& redirection, bool strips_tabs);
  void read_heredocs();
  std::string heredoc_text(const PendingHeredoc& heredoc);

  // parse_words.cpp
  bool is_at_word();
  [[nodiscard]] bool opens_pattern_group(const Word& so_far, Position position) const;
  Word word(Position position = Position::argument);
  void piece(Word& into);
  void single_quoted(Word& into);
  void double_quoted(Word& into);
  void quoted_piece(Word& into, std::string_view escapable);
  void bracketed(Word& into, char open, char close);
  void interpolated(Word& into, std::string_view text, std::size_t origin) const;
  ArrayLiteral array_elements();

  // parse_expansions.cpp
  void dollar(Word& into, bool quoted);
  void ansi_quoted(Word& into);
  void backquoted(Word& into, bool quoted);
  Script substituted_commands();
  [[nodiscard]] bool is_at_arithmetic() const;
  Word arithmetic(char open, char close);
  std::unique_ptr<Parameter> braced_parameter(bool quoted);
  Word parameter_argument(bool quoted, char stop);

  Cursor at_;
  std::size_t depth_;
  std::size_t open_substitutions_ = 0;
  std::vector<PendingHeredoc> pending_;
  std::optional<SyntaxError> error_;
};

void append_literal(Word& word, std::string_view text, bool quoted);

inline void append_literal(Word& word, char c, bool quoted) {
  append_literal(word, std::string_view(&c, 1), quoted);
}

/// Returns whether the word has the form `name=…`, `name+=…` or `name[…]=…`.
bool is_assignment(const Word& word);

Script script_of(Command command);

}  // namespace hubward::shell
