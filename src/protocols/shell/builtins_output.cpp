// The builtins whose output a pipe or a substitution can turn into a command.
#include "base/text.hpp"
#include "protocols/shell/builtins.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell::builtins {
namespace {

bool is_echo_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' &&
         word.find_first_not_of("neE", 1) == std::string_view::npos;
}

std::string format_argument(char conversion, std::string_view modifiers,
                            const std::string& argument) {
  // A precision cuts the text, and a width only pads it.
  if (contains(modifiers, '.') || contains(modifiers, '*')) return derived_from(argument);
  switch (conversion) {
    case 's':
      return modifiers.empty() ? argument : ' ' + argument + ' ';
    case 'b':
      return unescaped(argument, EscapeDialect::echo);
    case 'q':
    case 'Q':
      return quote_word(argument);
    case 'c':
      return argument.substr(0, 1);
    default:
      return {unknown::data};
  }
}

/// Applies the format once, and consumes the arguments that it uses.
std::string format_once(std::string_view format, Fields& arguments) {
  std::string result;
  while (contains(format, '%')) {
    result += unescaped(take_until(format, '%'), EscapeDialect::format);
    const std::string_view modifiers =
        format.substr(0, format.find_first_not_of("-+ #0123456789.*'"));
    format.remove_prefix(modifiers.size());
    if (format.empty()) break;
    const char conversion = format.front();
    format.remove_prefix(1);
    if (conversion == '%') {
      result += '%';
      continue;
    }
    result +=
        format_argument(conversion, modifiers, arguments.empty() ? "" : arguments.front().text);
    arguments = arguments.subspan(arguments.empty() ? 0 : 1);
  }
  return result + unescaped(format, EscapeDialect::format);
}

}  // namespace

void echo(Interpreter& shell, Fields words) {
  std::string letters;
  for (words = words.subspan(1); !words.empty() && is_echo_option(words[0].text);
       words = words.subspan(1)) {
    letters += words[0].text;
  }
  std::string text = joined(words).text;
  if (contains(letters, 'e')) {
    text = unescaped(text, EscapeDialect::echo);
  } else if (contains(text, '\\') && !contains(letters, 'E')) {
    const std::string escaped = unescaped(text, EscapeDialect::echo);
    if (escaped != text && shell.echo_reads_escapes()) text = escaped;
  }
  shell.print(contains(letters, 'n') ? text : text + '\n');
}

void printf(Interpreter& shell, Fields words) {
  std::string variable;
  take_options(words, "v", [&](char /*letter*/, std::string_view name) { variable = name; });
  if (words.empty()) return;
  const std::string& format = words.front().text;
  std::string text;
  for (Fields rest = words.subspan(1); shell.budget().spend(format.size() + 1);) {
    const std::size_t before = rest.size();
    text += format_once(format, rest);
    if (rest.size() == before && !is_known(format)) text += joined(rest).text;
    if (rest.empty() || rest.size() == before) break;
  }
  if (variable.empty()) {
    shell.print(text);
  } else {
    shell.scope().set(variable, std::move(text));
  }
}

}  // namespace hubward::shell::builtins
