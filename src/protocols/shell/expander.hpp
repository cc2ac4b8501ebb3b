// Expands words as far as the text allows. The commands that they hold are followed on the way.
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

  /// With braces and splitting, as for a command's words.
  void add_fields(const Word& word, std::vector<Field>& into);
  /// Without them, as for an assignment or a here-document.
  Field one_field(const Word& word);

  /// Takes note of what an arithmetic expression assigns.
  void calculate(const Field& expression);

 private:
  /// A parameter's items, before any operation.
  struct Lookup {
    std::vector<std::string> items;
    /// The text has not set it.
    bool is_foreign = false;
    /// `@` or `*` for all items of an array, or 0.
    char spread = 0;
  };

  void add_parts(const Word& word, Splitter& into, Quoting bare);
  void add_atoms(const Atoms& atoms, Splitter& into);
  void add_part(const Part& part, Splitter& into, Quoting bare);
  void add_start(std::string_view text, Splitter& into, Quoting bare, bool is_whole);
  void add_text(std::string_view text, Splitter& into, Quoting quoting);
  std::string expanded(const Word& word, Splitter::Goal goal);

  // expand_parameter.cpp
  void add_parameter(const Parameter& parameter, Splitter& into, Quoting quoting);
  Lookup look_up(std::string_view name, const std::optional<std::string>& index);
  Lookup look_up_indirectly(const Lookup& reference);
  bool add_fallback(const Parameter& parameter, Lookup& found, Splitter& into);
  void edit(const Parameter& parameter, Lookup& found);

  Interpreter& shell_;
  Scope& scope_;
  Span span_;
};

}  // namespace hubward::shell
