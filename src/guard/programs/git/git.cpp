// git's own options, its aliases, and the programs that its settings name.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "guard/invocation.hpp"
#include "guard/programs/git/commands.hpp"
#include "guard/programs/git_output.hpp"
#include "guard/programs/programs.hpp"
#include "shell/editing.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

constexpr std::string_view global_options =
    "C= c= config-env= git-dir= work-tree= namespace= super-prefix= attr-source= shallow-file= "
    "exec-path=? "
    "h,help v,version html-path man-path info-path list-cmds=?";

/// Returns whether git goes on to a command.
bool apply_global_options(Reader& reader, const Arguments& arguments) {
  std::vector<git::ConfigEntry>& settings = reader.memory().inline_git_settings;
  for (const auto& [name, letter, is_on, value, span] : arguments.options) {
    if (is_among(name, "help version html-path man-path info-path list-cmds") ||
        (name == "exec-path" && !value)) {
      return false;
    }
    if (!value) continue;
    if (name == "C" && !value->text.empty()) reader.shell().change_directory(value->text);
    if (name == "git-dir") reader.shell().scope().export_as("GIT_DIR", value->text);
    if (name == "work-tree") reader.shell().scope().export_as("GIT_WORK_TREE", value->text);
    if (name == "c" || name == "config-env") settings.push_back(inline_setting(value->text));
    if (name == "config-env") {
      settings.back().value =
          reader.variable(settings.back().value).value_or(std::string{shell::unknown::text});
    }
  }
  return !arguments.operands.empty();
}

bool names_a_program(std::string_view key) {
  constexpr std::array patterns = {"core.pager",          "pager.*",         "core.editor",
                                   "sequence.editor",     "core.sshcommand", "core.fsmonitor",
                                   "core.askpass",        "diff.external",   "diff.*.command",
                                   "diff.*.textconv",     "filter.*.clean",  "filter.*.smudge",
                                   "filter.*.process",    "merge.*.driver",  "*tool.*.cmd",
                                   "credential*.helper",  "gpg*.program",    "remote.*.uploadpack",
                                   "remote.*.receivepack"};
  return std::ranges::any_of(
      patterns, [&](std::string_view pattern) { return shell::matches_glob(pattern, key); });
}

/// Which of them a command starts is not followed: any that the text names may run.
void start_helpers(Reader& reader, GitSettings& settings) {
  if (reader.memory().is_in_git_helper) return;
  const shell::Override in_helper(reader.memory().is_in_git_helper, true);
  const shell::Override no_input(reader.shell().input(), {});
  const auto start = [&](std::string_view code) {
    consume_prefix(code, "!");
    const Field argument{{shell::unknown::datum}};
    reader.shell().capture(
        [&] { reader.start_shell_with({std::string(code), reader.span()}, {&argument, 1}); });
  };
  for (std::string_view names =
           "GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS "
           "EDITOR VISUAL PAGER";
       !names.empty();) {
    const std::string_view name = take_until(names, ' ');
    const std::string code =
        reader.shell().scope().is_changed(name) ? reader.variable(name).value_or("") : "";
    if (!code.empty()) start(code);
  }
  for (const auto& [key, value] : settings.from_text()) {
    if (!value.empty() && names_a_program(key)) start(value);
  }
}

void run_alias(Reader& reader, GitSettings& settings, Fields words, Span named) {
  const Field& name = words.front();
  const std::vector<std::string> meanings = settings.possible("alias." + lowered(name.text));
  for (std::string_view meaning : meanings) {
    if (consume_prefix(meaning, "!")) {
      reader.shell().in_child([&] {
        if (const auto& folder = settings.folder(); folder && !folder->top.empty()) {
          reader.shell().change_directory(folder->top.native());
        }
        reader.start_shell_with({std::string(meaning), reader.span()}, words.subspan(1));
      });
      continue;
    }
    std::vector<Field> expanded = {{"git", named}};
    for (std::string& word : git::split_alias(meaning)) {
      expanded.push_back({std::move(word), name.span});
    }
    expanded.insert(expanded.end(), words.begin() + 1, words.end());
    reader.start(expanded);
  }
  if (settings.has_open_key()) {
    reader.doubt(shell::Doubt::unknown, reader.span(), "one of git's settings is not spelt out");
  }
  if (!meanings.empty()) return;

  const auto corrects = [](const std::string& value) {
    return !is_among(value, "0 false off no never prompt show");
  };
  constexpr auto guarded =
      std::to_array<std::string_view>({"push", "commit", "remote", "reset", "merge", "rebase"});
  if (std::ranges::any_of(settings.possible("help.autocorrect"), corrects) &&
      !suggest(name.text, guarded, "").empty()) {
    reader.doubt(shell::Doubt::unknown, name.span, "git is set to correct a mistyped command");
  }
  const Field external{"git-" + name.text, name.span};
  std::vector<Field> program(words.begin(), words.end());
  program.front() = external;
  script_file(reader, program);
}

}  // namespace

void git(Reader& reader, Fields words) {
  const shell::Override inherited(reader.memory().inline_git_settings,
                                  reader.memory().inline_git_settings);
  Arguments global;
  if (std::string_view dashed = reader.invocation().program; consume_prefix(dashed, "git-")) {
    global.operands.assign(words.begin(), words.end());
    global.operands.front().text = dashed;
    if (!is_git_command(dashed) && !dashed.starts_with("credential-")) {
      other(reader, words);
      return;
    }
  } else {
    global = read_arguments(words.subspan(1), global_options, Dialect::leading);
  }
  reader.invocation().program = "git";
  if (!apply_global_options(reader, global)) return;

  const Field& name = global.operands.front();
  const Span named = covering(words.front().span, name.span);
  const std::string_view family =
      name.text.starts_with("credential-") ? "credential" : std::string_view(name.text);
  const auto command = std::ranges::find_if(
      git_commands(), [&](const GitCommand& one) { return is_among(family, one.names); });
  const bool is_modelled = command != git_commands().end();
  const Arguments arguments =
      read_arguments(Fields(global.operands).subspan(1), is_modelled ? command->options : "",
                     is_modelled ? command->dialect : Dialect::gnu);
  refine(reader.invocation(), {name.text}, arguments);

  const bool is_trace_bare = reader.shell().scope().is_changed("GIT_TRACE_REDACT") &&
                             !git::is_true(reader.variable("GIT_TRACE_REDACT").value_or("1"));
  if (is_trace_bare) reader.add(Effect::reveal_token, reader.span());

  GitSettings settings(reader);
  start_helpers(reader, settings);
  if (reader.perils() != nullptr) note_perils(reader, settings, global.operands);
  if (is_open(name.text) || global.open_word) {
    reader.doubt(shell::Doubt::unknown, global.open_word.value_or(name.span),
                 "git's command is not spelt out");
  } else if (is_modelled) {
    const auto read = [&] { command->read({reader, settings, arguments, named}); };
    if (!arguments.does_nothing && reader.reaches_host(read)) reader.work_in(settings.folder());
  } else if (!is_git_command(name.text)) {
    run_alias(reader, settings, global.operands, named);
  }
  note_git_output(reader, settings, global.operands);
  if (const Field* output = arguments.value("output")) reader.change(*output, Extent::file);
  if (!is_among(name.text, "rev-parse branch")) reader.print_unknown();
}

}  // namespace hubward::guard::programs
