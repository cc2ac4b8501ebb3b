// The tree of a bash text. It keeps what decides which commands run, and with which words.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/span.hpp"

namespace hubward::shell {

struct Part;
struct Statement;
struct Command;

using Script = std::vector<Statement>;

struct Word {
  std::vector<Part> parts;
  Span span;
};

struct Literal {
  std::string text;
};

/// `$name`, or `${prefix name [index] operation argument / replacement}`.
struct Parameter {
  std::string name;
  /// `#` for a length, `!` for indirection, or 0.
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

/// The `(a b)` of an assignment.
struct List {
  std::vector<Word> elements;
};

/// A fault that bash meets only when it gets there, as inside backquotes.
struct Malformed {
  std::string problem;
};

struct Part {
  std::variant<Literal, std::unique_ptr<Parameter>, Substitution, Arithmetic, List, Malformed> node;
  bool quoted = false;
};

struct Redirection {
  enum class Kind : std::uint8_t { read, write, append, duplicate, here_string, here_document };
  Kind kind = Kind::read;
  /// -1 for one that the shell picks, as in `{name}>file`.
  int descriptor = 0;
  /// On the heap, because a here-document's text is filled in at the end of the line.
  std::shared_ptr<Word> target;
};

struct Simple {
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

/// `while`, `until` and `for ((…))`.
struct Loop {
  Script condition;
  Script body;
};

/// `for` and `select`.
struct For {
  std::string variable;
  /// With none, the positional parameters.
  std::optional<std::vector<Word>> items;
  Script body;
};

struct Case {
  /// The subject and every pattern.
  std::vector<Word> words;
  std::vector<Script> bodies;
};

/// `[[ … ]]` and `(( … ))`: words that are expanded, but not run.
struct Test {
  std::vector<Word> words;
};

struct Function {
  std::string name;
  /// Shared, because a function outlives the `eval` that defines it.
  std::shared_ptr<const Command> body;
};

struct Command {
  std::variant<Simple, Group, If, Loop, For, Case, Test, Function> node;
  std::vector<Redirection> redirections;
  Span span;
};

struct Pipeline {
  /// Whether `||`, rather than `&&`, joins it to the one before.
  bool after_failure = false;
  /// Whether `!` turns its status round.
  bool is_negated = false;
  std::vector<Command> commands;
};

struct Statement {
  std::vector<Pipeline> pipelines;
  bool in_background = false;
};

/// The text of a word that has no quoting or expansion, or "".
inline std::string_view plain_text(const Word& word) {
  if (word.parts.size() != 1 || word.parts.front().quoted) return {};
  const auto* literal = std::get_if<Literal>(&word.parts.front().node);
  return literal == nullptr ? std::string_view() : literal->text;
}

}  // namespace hubward::shell
