// The syntax tree of bash text. It keeps only what decides which commands run, with which words.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/span.hpp"

namespace hubward::shell {

struct WordPart;
struct Statement;
struct Command;

using Script = std::vector<Statement>;

struct Word {
  std::vector<WordPart> parts;
  Span span;
};

struct Literal {
  std::string text;
};

/// This is `$name`, or `${prefix name [index] operation argument / replacement}`.
struct Parameter {
  std::string name;
  /// The prefix is `#` for a length, `!` for indirection, or 0.
  char prefix = 0;
  std::optional<Word> index;
  std::string operation;
  Word argument;
  Word replacement;
};

struct Substitution {
  enum class Kind : std::uint8_t { text, file_to_read, file_to_write };
  Kind kind = Kind::text;
  Script body;
};

struct Arithmetic {
  Word expression;
};

/// This is the `(a b)` of an array assignment.
struct ArrayLiteral {
  std::vector<Word> elements;
};

/// This is a syntax error that bash reports only on reaching it, as inside backquotes.
struct Malformed {
  std::string message;
};

struct WordPart {
  std::variant<Literal, std::unique_ptr<Parameter>, Substitution, Arithmetic, ArrayLiteral,
               Malformed>
      node;
  bool quoted = false;
};

struct Redirection {
  enum class Kind : std::uint8_t { read, write, append, duplicate, here_string, here_document };
  Kind kind = Kind::read;
  /// The descriptor is -1 if the shell picks it, as in `{name}>file`.
  int descriptor = 0;
  /// The target is on the heap, because a here-document's text is filled in at the end of the line.
  std::shared_ptr<Word> target;
};

struct SimpleCommand {
  std::vector<Word> assignments;
  std::vector<Word> words;
};

struct Group {
  Script body;
  bool is_subshell = false;
};

struct If {
  struct Branch {
    Script condition;
    Script body;
  };
  std::vector<Branch> branches;
  Script otherwise;
};

/// This is `while`, `until` or `for ((…))`.
struct Loop {
  Script condition;
  Script body;
};

/// This is `for` or `select`.
struct For {
  std::string variable;
  /// Without items, the loop runs over the positional parameters.
  std::optional<std::vector<Word>> items;
  Script body;
};

struct Case {
  /// The words are the subject and every pattern.
  std::vector<Word> words;
  std::vector<Script> bodies;
};

/// This is `[[ … ]]` or `(( … ))`, whose words are expanded but not run.
struct Test {
  std::vector<Word> words;
};

struct Function {
  std::string name;
  /// The body is shared, because a function outlives the `eval` that defines it.
  std::shared_ptr<const Command> body;
};

struct Command {
  std::variant<SimpleCommand, Group, If, Loop, For, Case, Test, Function> node;
  std::vector<Redirection> redirections;
  Span span;
};

struct Pipeline {
  /// This is true if `||`, rather than `&&`, joins the pipeline to the previous one.
  bool after_failure = false;
  bool is_negated = false;
  std::vector<Command> commands;
};

struct Statement {
  std::vector<Pipeline> pipelines;
  bool in_background = false;
};

/// Returns the text of an unquoted literal, which is never empty, or else "".
inline std::string_view unquoted_text(const WordPart& part) {
  const auto* literal = std::get_if<Literal>(&part.node);
  return literal == nullptr || part.quoted ? std::string_view() : literal->text;
}

/// Returns the text of a word that has no quoting or expansion, or "".
inline std::string_view plain_text(const Word& word) {
  return word.parts.size() == 1 ? unquoted_text(word.parts.front()) : "";
}

/// Returns the plain text of the first word, or "".
inline std::string_view command_name(const SimpleCommand& simple) {
  return simple.words.empty() ? "" : plain_text(simple.words.front());
}

}  // namespace hubward::shell
