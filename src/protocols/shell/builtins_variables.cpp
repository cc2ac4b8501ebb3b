// The builtins that set variables.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/shell/builtins.hpp"
#include "protocols/shell/cursor.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell::builtins {
namespace {

void print_variables(Interpreter& shell, Fields names) {
  if (names.empty()) shell.print({&unknown::environment, 1});
  for (const Field& name : names) {
    shell.print(fmt::format("{}={}\n", name.text,
                            shell.scope().text(name.text).value_or(std::string{unknown::text})));
  }
}

void make_opaque(Value& value) { value.is_opaque = true; }

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) lines.emplace_back(take_until(text, '\n'));
  return lines;
}

/// Takes one of `read`'s words off a line.
std::string take_word(std::string_view& line, std::string_view separators) {
  const auto skip_blanks = [&] {
    while (!line.empty() && is_space(line.front()) && contains(separators, line.front())) {
      line.remove_prefix(1);
    }
  };
  skip_blanks();
  const std::string_view word = line.substr(0, line.find_first_of(separators));
  line.remove_prefix(std::min(word.size() + 1, line.size()));
  skip_blanks();
  return std::string(word);
}

}  // namespace

void declare(Interpreter& shell, Fields words) {
  Scope& scope = shell.scope();
  const std::string_view builtin = words.front().text;
  const std::string letters = take_options(words);
  const auto has_any = [&](std::string_view some) {
    return letters.find_first_of(some) != std::string::npos;
  };
  const bool is_export = builtin == "export";
  if (has_any("fF")) {
    for (const Field& word : words) {
      scope.update(pseudo::function(word.text), [](Value& value) { value.is_exported = true; });
    }
    return;
  }
  if (has_any("p") || (words.empty() && builtin != "local")) {
    print_variables(shell, words);
    return;
  }
  for (const Field& word : words) {
    const std::optional<Assignment> assignment = Assignment::parse(word);
    const std::string& name = assignment ? assignment->name : word.text;
    if (!is_name(name)) continue;
    if (!is_export && builtin != "readonly" && !has_any("g")) scope.make_local(name);
    if (builtin == "local") scope.variables().set(name, {});
    if (builtin == "local" || (!assignment && has_any("aA"))) scope.set_items(name, {});
    if (assignment) scope.assign(*assignment);
    scope.update(name, [&](Value& value) {
      if (is_export || has_any("x")) value.is_exported = !has_any("n");
      value.is_read_only |= builtin == "readonly" || has_any("r");
      value.is_opaque |= !is_export && has_any("nluc");
    });
    if (!is_export && has_any("n") && assignment && !assignment->items.empty()) {
      const std::string& target = assignment->items.front();
      scope.update(name, [&](Value& value) { value.items = {scope.text(target).value_or("")}; });
      scope.update(target, make_opaque);
    }
  }
}

void unset(Interpreter& shell, Fields words) {
  Scope& scope = shell.scope();
  const std::string letters = take_options(words);
  for (const Field& word : words) {
    const std::string_view name = std::string_view(word.text).substr(0, word.text.find('['));
    const bool is_variable =
        contains(letters, 'v') || (letters.empty() && scope.variables().find(name) != nullptr);
    if (!is_variable) scope.variables().set(pseudo::function(word.text), {});
    if (contains(letters, 'f')) continue;
    if (name.size() < word.text.size()) {
      scope.update(name, make_opaque);
    } else {
      scope.set_items(name, {});
    }
  }
}

void set(Interpreter& shell, Fields words) {
  if (words.size() == 1) print_variables(shell, {});
  for (words = words.subspan(1); !words.empty(); words = words.subspan(1)) {
    const std::string& word = words.front().text;
    const bool ends_options = word == "--" || word == "-";
    if (ends_options || (!word.starts_with('-') && !word.starts_with('+'))) {
      shell.scope().set_items(pseudo::arguments, texts_of(words.subspan(ends_options ? 1 : 0)));
      return;
    }
    if (word.ends_with('o') && words.size() > 1) words = words.subspan(1);
    const std::string& name = words.front().text;
    const std::string state = word.starts_with('-') ? "on" : "off";
    if (contains(word, 'a') || name == "allexport") shell.scope().set(pseudo::exports_all, state);
    if (contains(word, 'e') || name == "errexit") shell.scope().set(pseudo::exits_on_error, state);
    if (contains(word, 'x') || name == "xtrace") shell.scope().set(pseudo::traces, state);
  }
}

void shift(Interpreter& shell, Fields words) {
  std::optional<Value> arguments = shell.scope().value(pseudo::arguments);
  if (!arguments) return;
  std::vector<std::string>& items = arguments->items;
  const std::optional<std::int64_t> count = words.size() > 1 ? parse_integer(words[1].text) : 1;
  if (!count) {
    items = widened({*arguments}).items;
  } else if (*count >= 0 && *count <= std::ssize(items)) {
    items.erase(items.begin(), items.begin() + *count);
  }
  shell.scope().set_items(pseudo::arguments, std::move(items));
}

/// A loop's position in its input is not tracked, so `read` may get any of the lines.
void read(Interpreter& shell, Fields words) {
  std::string array;
  const std::string letters =
      take_options(words, "adinNptu", [&](char letter, std::string_view value) {
        if (letter == 'a') array = value;
      });
  const std::string& input = shell.input().text;
  if (!shell.budget().spend(input.size())) return;
  std::vector<std::string> lines = contains(letters, 'd') ? std::vector{input} : lines_of(input);
  if (lines.size() > Variables::max_alternatives) lines = widened({{.items = lines}}).items;
  if (lines.empty() || letters.find_first_of("nNu") != std::string::npos) {
    lines = {derived_from(input)};
  }
  std::string_view line = lines[shell.scope().pick("<line>", lines.size())];
  // An unknown line may hold any number of words.
  const std::string fallback = is_known(line) ? "" : derived_from(line);

  const std::string separators = shell.separators();
  if (!array.empty()) {
    std::vector<std::string> items;
    while (!line.empty()) items.push_back(take_word(line, separators));
    shell.scope().set_items(array, std::move(items));
    return;
  }
  if (words.empty()) shell.scope().set("REPLY", std::string(line));
  for (const Field& name : words) {
    const std::string word =
        &name == &words.back() ? std::string(trim(line)) : take_word(line, separators);
    shell.scope().set(name.text, word.empty() ? fallback : word);
  }
}

void mapfile(Interpreter& shell, Fields words) {
  take_options(words, "dnOsuCc",
               [&, span = words.front().span](char letter, std::string_view code) {
                 if (letter == 'C') shell.evaluate({std::string(code), span});
               });
  const std::string& input = shell.input().text;
  shell.scope().set_items(words.empty() ? "MAPFILE" : words.front().text,
                          lines_of(input.empty() ? std::string{unknown::text} : input));
}

}  // namespace hubward::shell::builtins
