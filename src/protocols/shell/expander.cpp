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
  const Override current(span_, shell_.outer_span(word.span));
  const auto collect = [&](Splitter splitter) {
    for (Field& field : std::move(splitter).finish()) {
      if (!shell_.budget().spend(Budget::units_per_word)) return;
      field.span = span_;
      into.push_back(std::move(field));
    }
  };
  if (!has_braces(word)) {
    Splitter splitter(Splitter::Mode::fields);
    add_parts(word, splitter, Quoting::unquoted);
    collect(std::move(splitter));
    return;
  }
  for (const Atoms& atoms : expand_braces(word, shell_.budget())) {
    Splitter splitter(Splitter::Mode::fields);
    add_atoms(atoms, splitter);
    collect(std::move(splitter));
  }
}

Field Expander::expand_one(const Word& word) {
  const Override current(span_, shell_.outer_span(word.span));
  Field field{expand_text(word, Splitter::Mode::text), span_};
  if (const auto* list =
          word.parts.empty() ? nullptr : std::get_if<ArrayLiteral>(&word.parts.back().node)) {
    std::vector<Field> elements;
    for (const Word& element : list->elements) add_fields(element, elements);
    field.elements = texts_of(elements);
    // `eval` gets the list as text.
    field.text += '(';
    for (const Field& element : elements) field.text += quote_word(element.text) + ' ';
    field.text += ')';
  }
  return field;
}

std::string Expander::expand_text(const Word& word, Splitter::Mode mode) {
  Splitter splitter(mode);
  add_parts(word, splitter, Quoting::unquoted);
  return std::move(std::move(splitter).finish().front().text);
}

void Expander::add_parts(const Word& word, Splitter& into, Quoting unquoted) {
  for (const WordPart& part : word.parts) {
    if (&part == word.parts.data() && !unquoted_text(part).empty()) {
      add_with_tilde(unquoted_text(part), into, unquoted, word.parts.size() == 1);
    } else {
      add_part(part, into, unquoted);
    }
  }
}

void Expander::add_atoms(const Atoms& atoms, Splitter& into) {
  std::string start;
  auto atom = atoms.begin();
  for (; atom != atoms.end() && std::holds_alternative<char>(*atom); ++atom) {
    start += std::get<char>(*atom);
  }
  add_with_tilde(start, into, Quoting::unquoted, atom == atoms.end());
  for (; atom != atoms.end(); ++atom) {
    if (const char* c = std::get_if<char>(&*atom)) {
      into.add({c, 1}, Quoting::unquoted);
    } else {
      add_part(*std::get<const WordPart*>(*atom), into, Quoting::unquoted);
    }
  }
}

/// A tilde counts at the start of a word, and after `name=`.
void Expander::add_with_tilde(std::string_view text, Splitter& into, Quoting unquoted,
                              bool is_whole) {
  const std::size_t name = name_length(text);
  const std::size_t tilde = name > 0 && text.substr(name).starts_with('=') ? name + 1 : 0;
  const std::size_t slash = text.find('/', tilde);
  if (!text.substr(tilde).starts_with('~') || (slash == std::string_view::npos && !is_whole)) {
    add_text(text, into, unquoted);
    return;
  }
  const std::string_view user = text.substr(0, slash).substr(tilde + 1);
  std::string folder = {'/', unknown::data};
  if (user.empty()) folder = scope_.text("HOME").value_or(folder);
  if (user == "+") folder = shell_.directory();
  add_text(text.substr(0, tilde), into, unquoted);
  add_text(folder, into, Quoting::quoted);
  add_text(text.substr(std::min(slash, text.size())), into, unquoted);
}

void Expander::add_text(std::string_view text, Splitter& into, Quoting quoting) {
  if (!shell_.budget().spend(text.size() + 1)) return;
  into.add(text, quoting, quoting == Quoting::expanded ? shell_.separators() : "");
}

void Expander::add_part(const WordPart& part, Splitter& into, Quoting unquoted) {
  const Quoting quoting = part.quoted ? Quoting::quoted : Quoting::expanded;
  if (const auto* literal = std::get_if<Literal>(&part.node)) {
    add_text(literal->text, into, part.quoted ? Quoting::quoted : unquoted);
  } else if (const auto* parameter = std::get_if<std::unique_ptr<Parameter>>(&part.node)) {
    shell_.nested([&] { add_parameter(**parameter, into, quoting); });
  } else if (const auto* substitution = std::get_if<Substitution>(&part.node)) {
    const bool is_text = substitution->kind == Substitution::Kind::text;
    add_text(shell_.substitute(*substitution), into, is_text ? quoting : Quoting::quoted);
  } else if (const auto* arithmetic = std::get_if<Arithmetic>(&part.node)) {
    shell_.nested([&] {
      eval_arithmetic({expand_text(arithmetic->expression, Splitter::Mode::text), span_});
    });
    add_text({&unknown::data, 1}, into, Quoting::quoted);
  } else if (const auto* malformed = std::get_if<Malformed>(&part.node)) {
    shell_.report_unreadable(
        span_, fmt::format("a command within it cannot be parsed: {}", malformed->message));
  }
}

void Expander::eval_arithmetic(const Field& expression) {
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
    if (assigns && !rest.starts_with('[')) scope_.set(name, {unknown::data});
  }
  if (may_run) shell_.report_unknown(expression.span, "its arithmetic may run a command");
}

}  // namespace hubward::shell
