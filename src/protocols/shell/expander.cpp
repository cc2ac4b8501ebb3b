#include "protocols/shell/expander.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/shell/cursor.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {

Expander::Expander(Interpreter& shell) : shell_(shell), scope_(shell.scope()) {}

void Expander::add_fields(const Word& word, std::vector<Field>& into) {
  const Override current(span_, shell_.place(word.span));
  const auto collect = [&](Splitter splitter) {
    for (Field& field : std::move(splitter).finish()) {
      if (!shell_.budget().spend(Budget::units_per_word)) return;
      field.span = span_;
      into.push_back(std::move(field));
    }
  };
  if (!has_braces(word)) {
    Splitter splitter(Splitter::Goal::fields);
    add_parts(word, splitter, Quoting::bare);
    collect(std::move(splitter));
    return;
  }
  for (const Atoms& atoms : expand_braces(word, shell_.budget())) {
    Splitter splitter(Splitter::Goal::fields);
    add_atoms(atoms, splitter);
    collect(std::move(splitter));
  }
}

Field Expander::one_field(const Word& word) {
  const Override current(span_, shell_.place(word.span));
  Field field{expanded(word, Splitter::Goal::text), span_};
  if (const auto* list =
          word.parts.empty() ? nullptr : std::get_if<List>(&word.parts.back().node)) {
    std::vector<Field> elements;
    for (const Word& element : list->elements) add_fields(element, elements);
    field.elements = texts_of(elements);
    // `eval` gets the list as text.
    field.text += '(';
    for (const Field& element : elements) field.text += as_word(element.text) + ' ';
    field.text += ')';
  }
  return field;
}

std::string Expander::expanded(const Word& word, Splitter::Goal goal) {
  Splitter splitter(goal);
  add_parts(word, splitter, Quoting::bare);
  return std::move(std::move(splitter).finish().front().text);
}

void Expander::add_parts(const Word& word, Splitter& into, Quoting bare) {
  for (const Part& part : word.parts) {
    const auto* literal = std::get_if<Literal>(&part.node);
    if (literal != nullptr && !part.quoted && &part == word.parts.data()) {
      add_start(literal->text, into, bare, word.parts.size() == 1);
    } else {
      add_part(part, into, bare);
    }
  }
}

void Expander::add_atoms(const Atoms& atoms, Splitter& into) {
  std::string start;
  auto atom = atoms.begin();
  for (; atom != atoms.end() && std::holds_alternative<char>(*atom); ++atom) {
    start += std::get<char>(*atom);
  }
  add_start(start, into, Quoting::bare, atom == atoms.end());
  for (; atom != atoms.end(); ++atom) {
    if (const char* c = std::get_if<char>(&*atom)) {
      into.add({c, 1}, Quoting::bare);
    } else {
      add_part(*std::get<const Part*>(*atom), into, Quoting::bare);
    }
  }
}

/// A tilde counts at the start of a word, and after `name=`.
void Expander::add_start(std::string_view text, Splitter& into, Quoting bare, bool is_whole) {
  const std::size_t name = name_length(text);
  const std::size_t tilde = name > 0 && text.substr(name).starts_with('=') ? name + 1 : 0;
  const std::size_t slash = text.find('/', tilde);
  if (!text.substr(tilde).starts_with('~') || (slash == std::string_view::npos && !is_whole)) {
    add_text(text, into, bare);
    return;
  }
  const std::string_view user = text.substr(0, slash).substr(tilde + 1);
  std::string folder = {'/', unknown::datum};
  if (user.empty()) folder = scope_.text("HOME").value_or(folder);
  if (user == "+") folder = shell_.directory();
  add_text(text.substr(0, tilde), into, bare);
  add_text(folder, into, Quoting::quoted);
  add_text(text.substr(std::min(slash, text.size())), into, bare);
}

void Expander::add_text(std::string_view text, Splitter& into, Quoting quoting) {
  if (!shell_.budget().spend(text.size() + 1)) return;
  into.add(text, quoting, quoting == Quoting::expanded ? shell_.separators() : "");
}

void Expander::add_part(const Part& part, Splitter& into, Quoting bare) {
  const Quoting quoting = part.quoted ? Quoting::quoted : Quoting::expanded;
  if (const auto* literal = std::get_if<Literal>(&part.node)) {
    add_text(literal->text, into, part.quoted ? Quoting::quoted : bare);
  } else if (const auto* parameter = std::get_if<std::unique_ptr<Parameter>>(&part.node)) {
    shell_.nested([&] { add_parameter(**parameter, into, quoting); });
  } else if (const auto* substitution = std::get_if<Substitution>(&part.node)) {
    const bool is_text = substitution->kind == Substitution::Kind::text;
    add_text(shell_.substitute(*substitution), into, is_text ? quoting : Quoting::quoted);
  } else if (const auto* arithmetic = std::get_if<Arithmetic>(&part.node)) {
    shell_.nested(
        [&] { calculate({expanded(arithmetic->expression, Splitter::Goal::text), span_}); });
    add_text({&unknown::datum, 1}, into, Quoting::quoted);
  } else if (const auto* malformed = std::get_if<Malformed>(&part.node)) {
    shell_.cannot_read(span_,
                       fmt::format("a command within it cannot be parsed: {}", malformed->problem));
  }
}

void Expander::calculate(const Field& expression) {
  // bash runs commands in a subscript, even in the value of a variable that is only named.
  const auto hides_command = [](std::string_view text) {
    return contains(text, '[') && (contains(text, "$(") || contains(text, '`'));
  };
  std::string_view rest = expression.text;
  const bool assigns = contains(rest, '=') || contains(rest, "++") || contains(rest, "--");
  bool may_run = hides_command(rest);
  while (!rest.empty()) {
    const std::string_view name = rest.substr(0, name_length(rest));
    rest.remove_prefix(std::max<std::size_t>(name.size(), 1));
    if (name.empty()) continue;
    may_run |= hides_command(scope_.text(name).value_or(""));
    if (assigns && !rest.starts_with('[')) scope_.set(name, {unknown::datum});
  }
  if (may_run) shell_.cannot_know(expression.span, "its arithmetic may run a command");
}

}  // namespace hubward::shell
