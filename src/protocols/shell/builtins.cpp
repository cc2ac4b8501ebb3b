#include "protocols/shell/builtins.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/expander.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace builtins {

std::string take_options(Fields& words, std::string_view valued,
                         const std::function<void(char, std::string_view)>& on_value) {
  std::string letters;
  for (words = words.subspan(1); !words.empty();) {
    std::string_view cluster = words.front().text;
    if (cluster.size() < 2 || !consume_prefix(cluster, "-")) break;
    words = words.subspan(1);
    if (cluster == "-") break;
    const std::size_t at = cluster.find_first_of(valued);
    letters += cluster.substr(0, at == std::string_view::npos ? at : at + 1);
    if (at == std::string_view::npos) continue;
    std::string_view value = cluster.substr(at + 1);
    if (value.empty() && !words.empty()) {
      value = words.front().text;
      words = words.subspan(1);
    }
    if (on_value) on_value(cluster[at], value);
  }
  return letters;
}

namespace {

void do_nothing(Interpreter& /*shell*/, Fields /*words*/) {}

void eval(Interpreter& shell, Fields words) {
  words = words.subspan(words.size() > 1 && words[1].text == "--" ? 2 : 1);
  shell.evaluate(joined(words));
}

void source(Interpreter& shell, Fields words) {
  take_options(words);
  if (words.empty()) return;
  if (words.size() == 1) {
    shell.source(words.front());
    return;
  }
  shell.scope().with_frame(texts_of(words.subspan(1)), [&] { shell.source(words.front()); });
}

void trap(Interpreter& shell, Fields words) {
  const bool only_lists = !take_options(words).empty();
  if (only_lists || words.size() < 2) return;
  // A trap in a script file is classified as part of that script.
  if (shell.script().empty()) {
    shell.trap(words.front());
  } else {
    shell.scope().variables().run_isolated([&] { shell.evaluate(words.front()); });
  }
}

/// Handles `which` and `type`.
void locate(Interpreter& shell, Fields words) {
  take_options(words);
  for (const Field& name : words) shell.print(fmt::format("/{}/{}\n", unknown::data, name.text));
}

/// Handles `command`, `builtin` and `exec`, which bypass functions.
void run_directly(Interpreter& shell, Fields words) {
  Fields rest = words;
  const std::string letters = take_options(rest, "a");
  if (letters.find_first_of("vV") != std::string::npos) {
    locate(shell, words);
  } else if (!rest.empty()) {
    if (contains(letters, 'c')) shell.scope().clear_environment();
    shell.nested([&] { shell.delegate().run(rest); });
  }
}

void alias(Interpreter& shell, Fields words) {
  take_options(words);
  for (const Field& word : words) {
    std::string_view code = word.text;
    if (!contains(code, '=')) continue;
    const std::string_view name = take_until(code, '=');
    shell.scope().set(pseudo::alias(name), std::string(code));
  }
}

/// `hash -p` makes a name stand for another program, as an alias does.
void hash(Interpreter& shell, Fields words) {
  std::string program;
  take_options(words, "p",
               [&](char /*letter*/, std::string_view path) { program = quote_word(path); });
  if (program.empty()) return;
  for (const Field& name : words) shell.scope().set(pseudo::alias(name.text), program);
}

void cd(Interpreter& shell, Fields words) {
  const bool goes_back = words.front().text == "popd";
  take_options(words);
  const std::string unknown_path = {unknown::data};
  if (goes_back || (!words.empty() && words.front().text == "-")) {
    shell.change_directory(shell.scope().text("OLDPWD").value_or(unknown_path));
  } else if (words.empty()) {
    shell.change_directory(shell.scope().text("HOME").value_or(unknown_path));
  } else {
    shell.try_cd(words.front().text);
  }
}

void return_to_caller(Interpreter& shell, Fields /*words*/) { shell.note_return(); }

void pwd(Interpreter& shell, Fields /*words*/) { shell.print(shell.directory() + '\n'); }

void let(Interpreter& shell, Fields words) {
  Expander(shell).eval_arithmetic(joined(words.subspan(1)));
}

void getopts(Interpreter& shell, Fields words) {
  if (words.size() > 2) shell.scope().set(words[2].text, {unknown::data});
  shell.scope().set("OPTARG", {unknown::text});
}

struct BuiltinEntry {
  std::string_view names;
  Builtin run;
};

constexpr auto table = std::to_array<BuiltinEntry>({
    {": [ break continue exit false shopt test true wait", do_nothing},
    {"alias", alias},
    {"builtin command exec", run_directly},
    {"cd popd pushd", cd},
    {"declare export local readonly typeset", declare},
    {"echo", echo},
    {"eval", eval},
    {"getopts", getopts},
    {"hash", hash},
    {"let", let},
    {"mapfile readarray", mapfile},
    {"printf", printf},
    {"pwd", pwd},
    {"read", read},
    {"return", return_to_caller},
    {"set", set},
    {"shift", shift},
    {"source .", source},
    {"trap", trap},
    {"type which", locate},
    {"unset", unset},
});

}  // namespace
}  // namespace builtins

Builtin find_builtin(std::string_view name) {
  for (const auto& [names, run] : builtins::table) {
    if (is_among(name, names)) return run;
  }
  return nullptr;
}

}  // namespace hubward::shell
