// Simple commands: their words, their assignments, and what their first word names.
#include <algorithm>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/expander.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/parser.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

/// After these, a word that looks like an assignment is expanded like one.
constexpr std::string_view declaring_builtins = "alias declare export local readonly typeset";

bool ends_in_list(const Word& word) {
  return !word.parts.empty() && std::holds_alternative<ArrayLiteral>(word.parts.back().node);
}

}  // namespace

void Interpreter::run(const SimpleCommand& simple, const Command& command) {
  Expander expander(*this);
  std::vector<Field> words;
  const bool is_declaration = is_among(command_name(simple), declaring_builtins);
  for (const Word& word : simple.words) {
    if (ends_in_list(word) || (is_declaration && is_assignment(word))) {
      words.push_back(expander.expand_one(word));
    } else {
      expander.add_fields(word, words);
    }
  }

  // Assignments before a command are for that command alone.
  Variables::Table before;
  for (const Word& word : simple.assignments) {
    const std::optional<Assignment> assignment = Assignment::parse(expander.expand_one(word));
    if (!assignment) continue;
    const std::string& name = assignment->name;
    if (!words.empty()) before.try_emplace(name, scope_.variables().copy_of(name));
    scope_.assign(*assignment);
    if (!words.empty()) scope_.update(name, [](Value& value) { value.is_exported = true; });
  }
  if (budget_.is_spent()) return;  // The words may be incomplete.
  with_redirections(command, [&] {
    if (words.empty()) return;
    if (!command_name(simple).empty()) run_alias(words);
    call(words);
  });
  for (auto& [name, values] : before) scope_.variables().set(name, std::move(values));
}

/// Whether aliases are expanded depends on the shell, so a command is interpreted both ways.
void Interpreter::run_alias(Fields words) {
  const std::string& name = words.front().text;
  std::optional<std::string> code = scope_.text(pseudo::alias(name));
  if (!code || std::ranges::find(active_aliases_, name) != active_aliases_.end()) return;
  for (const Field& word : words.subspan(1)) code->append(" ").append(quote_word(word.text));
  active_aliases_.push_back(name);
  scope_.variables().maybe_run([&] { evaluate({*code, joined(words).span}); });
  active_aliases_.pop_back();
}

Interpreter::DefinedFunction* Interpreter::find_function(std::string_view name) {
  const std::optional<std::string> stored = scope_.text(pseudo::function(name));
  const auto number = static_cast<std::size_t>(parse_integer(stored.value_or("")).value_or(-1));
  return number < functions_.size() ? functions_[number].get() : nullptr;
}

void Interpreter::call(Fields words) {
  if (DefinedFunction* function = find_function(words.front().text)) {
    call(*function, words);
  } else {
    delegate_.run(words);
  }
}

void Interpreter::call(DefinedFunction& function, Fields words) {
  // Recursion is interpreted until the arguments repeat, which they do once they are widened.
  constexpr std::size_t max_exact_calls = 4;
  std::vector<std::string> arguments = texts_of(words.subspan(1));
  if (function.calls.size() >= max_exact_calls) arguments = widened({{.items = arguments}}).items;
  if (std::ranges::find(function.calls, arguments) != function.calls.end()) return;

  Source source = function.source;
  if (!source.script.empty()) source.span = joined(words).span;
  function.calls.push_back(arguments);
  run_from(std::move(source), [&] {
    scope_.with_frame(std::move(arguments),
                      [&] { run_until_return([&] { run(*function.body); }); });
  });
  function.calls.pop_back();
}

}  // namespace hubward::shell
