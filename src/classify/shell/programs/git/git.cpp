// git's own options and its aliases.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "classify/shell/invocation.hpp"
#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

constexpr std::string_view global_options =
    "C= c= config-env= git-dir= work-tree= namespace= super-prefix= attr-source= shallow-file= "
    "exec-path=? h,help v,version html-path man-path info-path list-cmds=?";

/// Returns whether git goes on to a command.
bool apply_global_options(Classifier& classifier, const Arguments& arguments) {
  std::vector<git::ConfigEntry>& settings = classifier.state().inline_git_settings;
  for (const auto& [name, letter, is_on, value, span] : arguments.options) {
    if (is_among(name, "help version html-path man-path info-path list-cmds") ||
        (name == "exec-path" && !value)) {
      return false;
    }
    if (!value) continue;
    if (name == "C" && !value->text.empty()) classifier.shell().change_directory(value->text);
    if (name == "exec-path") classifier.shell().scope().export_as("GIT_EXEC_PATH", value->text);
    if (name == "git-dir") classifier.shell().scope().export_as("GIT_DIR", value->text);
    if (name == "work-tree") classifier.shell().scope().export_as("GIT_WORK_TREE", value->text);
    if (name == "c" || name == "config-env") settings.push_back(inline_setting(value->text));
    if (name == "config-env") {
      settings.back().value =
          classifier.variable(settings.back().value).value_or(std::string{shell::unknown::text});
    }
  }
  return !arguments.operands.empty();
}

void run_alias(Classifier& classifier, GitSettings& settings, Fields words, Span name_span) {
  const Field& name = words.front();
  // An older git knows only the first form of the key, so any of them may be the effective one.
  std::vector<std::string> expansions = settings.possible("alias." + lowered(name.text));
  for (const std::string& key :
       {"alias." + name.text + ".command", "alias.." + lowered(name.text)}) {
    std::ranges::move(settings.possible(key), std::back_inserter(expansions));
  }
  for (std::string_view expansion : expansions) {
    if (consume_prefix(expansion, "!")) {
      classifier.shell().in_child([&] {
        if (const auto& folder = settings.folder(); folder && !folder->top.empty()) {
          classifier.shell().change_directory(folder->top.native());
        }
        classifier.start_shell_with({std::string(expansion), classifier.span()}, words.subspan(1));
      });
      continue;
    }
    std::vector<Field> expanded = {{"git", name_span}};
    for (std::string& word : git::split_alias(expansion)) {
      expanded.push_back({std::move(word), name.span});
    }
    classifier.start(shell::followed_by(std::move(expanded), words.subspan(1)));
  }
  if (settings.has_dynamic_key()) {
    classifier.shell().report_unknown(classifier.span(), unknown_git_setting);
  }
  if (!expansions.empty()) return;

  const auto corrects = [](const std::string& value) {
    return !is_among(value, "0 false off no never prompt show");
  };
  constexpr auto guarded =
      std::to_array<std::string_view>({"push", "commit", "remote", "reset", "merge", "rebase"});
  if (std::ranges::any_of(settings.possible("help.autocorrect"), corrects) &&
      !suggest(name.text, guarded, "").empty()) {
    classifier.shell().report_unknown(name.span, "git is set to correct a mistyped command");
  }
}

}  // namespace

void git(Classifier& classifier, Fields words) {
  const shell::Override inherited(classifier.state().inline_git_settings,
                                  classifier.state().inline_git_settings);
  Arguments global;
  if (std::string_view dashed = classifier.invocation().program; consume_prefix(dashed, "git-")) {
    global.operands = shell::with_program(words, dashed);
    if (!is_git_command(dashed) && !dashed.starts_with("credential-")) {
      // A program that is given by its path has already been classified as a script file.
      if (!contains(words.front().text, '/')) run_extension(classifier, global.operands);
      generic_program(classifier, words);
      return;
    }
  } else {
    global = parse_arguments(words.subspan(1), global_options, Dialect::leading);
  }
  classifier.invocation().program = "git";
  if (!apply_global_options(classifier, global)) return;

  const Field& name = global.operands.front();
  const Span name_span = merge_spans(words.front().span, name.span);
  const std::string_view family =
      name.text.starts_with("credential-") ? "credential" : std::string_view(name.text);
  const auto command = std::ranges::find_if(
      git_commands(), [&](const GitCommand& one) { return is_among(family, one.names); });
  const bool is_modelled = command != git_commands().end();
  const Arguments arguments =
      parse_arguments(global.operands_from(1), is_modelled ? command->options : "",
                      is_modelled ? command->dialect : Dialect::gnu);
  refine_invocation(classifier.invocation(), {name.text}, arguments);

  const bool is_trace_unredacted =
      classifier.shell().scope().is_changed("GIT_TRACE_REDACT") &&
      !git::is_true(classifier.variable("GIT_TRACE_REDACT").value_or("1"));
  if (is_trace_unredacted) classifier.add(Effect::reveal_token, classifier.span());

  GitSettings settings(classifier);
  start_helpers(classifier, settings, name.text);
  if (classifier.footprint().footprint() != nullptr)
    note_discards(classifier, settings, global.operands);
  if (is_dynamic(name.text) || global.dynamic_option) {
    classifier.shell().report_unknown(global.dynamic_option.value_or(name.span),
                                      unknown_git_command);
  } else if (is_modelled) {
    const auto classify_call = [&] {
      command->handler({classifier, settings, arguments, name_span, name.text});
    };
    if (!arguments.does_nothing && classifier.touches_github(classify_call))
      classifier.note_checkout(settings.folder());
    // An older git takes the name of a newer command for an alias.
    if (family != "credential" && !is_git_command(name.text))
      run_alias(classifier, settings, global.operands, name_span);
  } else if (!is_git_command(name.text)) {
    run_extension(classifier, global.operands);
    run_alias(classifier, settings, global.operands, name_span);
  }
  note_git_output(classifier, settings, global.operands);
  if (const Field* output = arguments.value("output"))
    classifier.note_write(*output, PathAccess::file);
  if (!is_among(name.text, "rev-parse branch symbolic-ref")) classifier.print_unknown();
}

}  // namespace hubward::guard::programs
