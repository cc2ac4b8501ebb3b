// Expands words as far as is possible statically, and interprets the commands nested in them.
#pragma once

#include <string>
#include <vector>

#include "protocols/shell/braces.hpp"
#include "protocols/shell/field.hpp"
#include "protocols/shell/scope.hpp"
#include "protocols/shell/splitter.hpp"
#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

class Interpreter;

class Expander {
 public:
  explicit Expander(Interpreter& shell);

  /// Expands with brace expansion and field splitting, as for a command's words.
  void add_fields(const Word& word, std::vector<Field>& into);
  /// Expands without brace expansion or field splitting, as for an assignment or a here-document.
  Field expand_one(const Word& word);

  /// Records which variables an arithmetic expression assigns. It does not compute the value.
  void eval_arithmetic(const Field& expression);

 private:
  /// A lookup holds a parameter's items before any operation is applied.
  struct Lookup {
    std::vector<std::string> items;
    /// An external parameter is one that the shell text has not set.
    bool is_external = false;
    /// This is `@` or `*` if all items of an array are expanded, and 0 otherwise.
    char spread = 0;
  };

  void add_parts(const Word& word, Splitter& into, Quoting unquoted);
  void add_atoms(const Atoms& atoms, Splitter& into);
  void add_part(const WordPart& part, Splitter& into, Quoting unquoted);
  void add_with_tilde(std::string_view text, Splitter& into, Quoting unquoted, bool is_whole);
  void add_text(std::string_view text, Splitter& into, Quoting quoting);
  std::string expand_text(const Word& word, Splitter::Mode mode);

  // expand_parameter.cpp
  void add_parameter(const Parameter& parameter, Splitter& into, Quoting quoting);
  Lookup look_up(std::string_view name, const std::optional<std::string>& index);
  Lookup look_up_indirectly(const Lookup& reference);
  bool apply_default(const Parameter& parameter, Lookup& found, Splitter& into);
  void edit(const Parameter& parameter, Lookup& found);

  Interpreter& shell_;
  Scope& scope_;
  Span span_;
};

}  // namespace hubward::shell
