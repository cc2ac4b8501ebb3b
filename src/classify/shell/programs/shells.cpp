// Shells, and the script files that they run.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

struct ShellOptions {
  bool has_code = false;
  bool reads_input = false;
  bool runs = true;
  bool exits_on_error = false;
};

/// Unlike most programs, a shell also has `+x`, and `-oc pipefail` takes its value from the next
/// word.
ShellOptions take_shell_options(Fields& words) {
  ShellOptions options;
  const auto take = [&]() -> std::string_view {
    if (words.empty()) return "";
    const std::string_view first = words.front().text;
    words = words.subspan(1);
    return first;
  };
  for (take();
       !words.empty() && (words[0].text.starts_with('-') || words[0].text.starts_with('+'));) {
    const std::string_view word = take();
    if (word == "--" || word == "-") break;
    if (is_among(word, "--help --version")) options.runs = false;
    if (is_among(word, "--rcfile --init-file")) take();
    options.has_code |= word == "--command";
    for (const char letter : word.starts_with("--") ? "" : word) {
      const std::string_view setting = letter == 'o' || letter == 'O' ? take() : "";
      if (letter == 'n' || setting == "noexec") options.runs = word.starts_with('+');
      if (letter == 'e' || setting == "errexit") options.exits_on_error = word.starts_with('-');
      options.has_code |= letter == 'c' || shell::is_unknown(letter);
      options.reads_input |= letter == 's';
    }
  }
  return options;
}

/// A file with no `#!` is run by the shell too, unless it is a binary.
bool is_shell_script(std::string_view start) {
  if (!consume_prefix(start, "#!")) return !contains(start, '\0') && !start.starts_with("\177ELF");
  return std::ranges::any_of(split(take_line(start), ' '), [](std::string_view word) {
    return find_handler(base_name(word)) == shell;
  });
}

/// The system's own programs are not read.
bool is_system_folder(std::string_view folder) {
  return is_among(folder, "/bin /sbin /usr/bin /usr/sbin");
}

}  // namespace

void begin_shell(Classifier& classifier, Fields arguments) {
  shell::Scope& scope = classifier.shell().scope();
  scope.set("IFS", " \t\n");
  scope.set("0", arguments.empty() ? "sh" : arguments.front().text);
  scope.set_items(shell::pseudo::arguments,
                  shell::texts_of(arguments.subspan(arguments.empty() ? 0 : 1)));
  if (const std::optional<std::string> start_up = scope.exported("BASH_ENV")) {
    classifier.shell().source({*start_up, classifier.span()});
  }
}

void shell(Classifier& classifier, Fields words) {
  const Field& program = words.front();
  const ShellOptions options = take_shell_options(words);
  if (!options.runs) return;
  if (words.size() > 1 && !options.has_code && words[0].text.starts_with(shell::unknown::options)) {
    classifier.as_possible("the shell's options are known only when it runs",
                           [&] { classifier.start_shell(words[1]); });
  }
  if (words.size() > 1 && !options.has_code && words[0].may_split &&
      std::ranges::all_of(words[0].text, shell::is_unknown)) {
    const std::vector<Field> without_it = shell::followed_by({program}, words.subspan(1));
    classifier.as_possible("a variable or a substitution may be empty",
                           [&] { classifier.start(without_it); });
  }
  if (options.exits_on_error) classifier.shell().scope().set(shell::pseudo::exits_on_error, "on");
  if (options.has_code) {
    if (words.empty()) return;
    begin_shell(classifier, words.subspan(1));
    classifier.shell().evaluate(words.front());
  } else if (words.empty() || options.reads_input) {
    begin_shell(classifier, shell::followed_by({program}, words));
    classifier.shell().evaluate_input();
  } else {
    begin_shell(classifier, words);
    classifier.shell().source(words.front());
    classifier.print_unknown();
  }
}

void script_file(Classifier& classifier, Fields words) {
  shell::Interpreter& shell = classifier.shell();
  const std::string& program = words.front().text;
  std::vector<std::string> candidates;
  if (contains(program, '/')) {
    candidates.push_back(shell.resolve(program));
  } else {
    const std::string search_path = classifier.variable("PATH").value_or("");
    for (const std::string_view folder : split(search_path, ':')) {
      candidates.push_back(shell.resolve(fmt::format("{}/{}", folder, program)));
    }
  }
  for (const std::string& path : candidates) {
    const std::optional<std::string> start = shell.start_of_file(path);
    if (!start) continue;
    if (is_system_folder(std::string_view(path).substr(0, path.rfind('/'))) ||
        !is_shell_script(without_byte_order_mark(*start))) {
      return;
    }
    const std::vector<Field> arguments = shell::with_program(words, path);
    shell.in_child([&] {
      begin_shell(classifier, arguments);
      if (std::string_view text = *start;
          text.starts_with("#!") && contains(take_line(text), "sh -e")) {
        shell.scope().set(shell::pseudo::exits_on_error, "on");
      }
      // The script's output is only checked here; `generic_program` models what the program prints.
      classifier.check_output(
          {shell.capture([&] { shell.source(arguments.front()); }), classifier.span()});
    });
    return;
  }
}

}  // namespace hubward::guard::programs
