// The programs that git's settings and variables name, which git starts on its way.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "classify/shell/programs/git/commands.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard::programs {
namespace {

bool names_a_program(std::string_view key) {
  constexpr std::string_view patterns =
      "core.pager pager.* core.editor sequence.editor core.sshcommand core.fsmonitor core.askpass "
      "core.alternaterefscommand diff.external diff.*.command diff.*.textconv filter.*.clean "
      "filter.*.smudge filter.*.process merge.*.driver *tool.*.cmd credential*.helper gpg*.program "
      "gpg.ssh.defaultkeycommand remote.*.uploadpack remote.*.receivepack hook.*.command "
      "gc.recentobjectshook interactive.difffilter trailer.*.cmd trailer.*.command browser.*.cmd "
      "man.*.cmd uploadpack.packobjectshook";
  return std::ranges::any_of(split(patterns, ' '), [&](std::string_view pattern) {
    return shell::matches_glob(pattern, key);
  });
}

struct HookEvents {
  std::string_view commands;
  /// Beside those of any change to a ref or the index.
  std::string_view events;
};

constexpr auto hook_events = std::to_array<HookEvents>({
    {"commit merge pull rebase cherry-pick revert history",
     "pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit post-rewrite "
     "post-merge pre-rebase post-checkout pre-auto-gc"},
    {"push subtree", "pre-push"},
    {"checkout switch restore worktree clone", "post-checkout"},
    {"am", "applypatch-msg pre-applypatch post-applypatch"},
    {"gc maintenance fetch", "pre-auto-gc"},
    {"add stage rm mv reset stash branch tag update-ref update-index read-tree hook", ""},
});

void start_helper(Classifier& classifier, std::string_view code) {
  if (classifier.state().is_in_git_helper || code.empty()) return;
  const shell::Override in_helper(classifier.state().is_in_git_helper, true);
  const shell::Override no_input(classifier.shell().input(), {});
  consume_prefix(code, "!");
  const Field argument{{shell::unknown::data}};
  classifier.shell().capture(
      [&] { classifier.start_shell_with({std::string(code), classifier.span()}, {&argument, 1}); });
}

/// Starts the hooks that `hook.NAME.event` ties to the command. `git hook run` may run any.
void start_configured_hooks(Classifier& classifier, GitSettings& settings,
                            std::string_view command) {
  const auto row = std::ranges::find_if(
      hook_events, [&](const HookEvents& one) { return is_among(command, one.commands); });
  if (row == hook_events.end()) return;
  for (const GitSettings::Entry& entry : settings.entries()) {
    std::string_view section = entry.key;
    if (!section.starts_with("hook.") || !consume_suffix(section, ".event")) continue;
    if (command == "hook" || is_among(entry.value, row->events) ||
        is_among(entry.value, "reference-transaction post-index-change")) {
      for (const std::string& code : settings.possible(std::string(section) + ".command")) {
        start_helper(classifier, code);
      }
    }
  }
}

}  // namespace

void start_helper_in(Classifier& classifier, const git::ConfigEntry& setting) {
  if (names_a_program(setting.key)) start_helper(classifier, setting.value);
}

/// Which helpers a command starts is not modelled, so any that the text names may run.
void start_helpers(Classifier& classifier, GitSettings& settings, std::string_view command) {
  if (classifier.state().is_in_git_helper) return;
  constexpr std::string_view variables =
      "GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS "
      "EDITOR VISUAL PAGER";
  for (const std::string_view name : split(variables, ' ')) {
    if (classifier.shell().scope().is_changed(name)) {
      start_helper(classifier, classifier.variable(name).value_or(""));
    }
  }
  for (const git::ConfigEntry& setting : settings.from_text()) start_helper_in(classifier, setting);
  start_configured_hooks(classifier, settings, command);
}

}  // namespace hubward::guard::programs
