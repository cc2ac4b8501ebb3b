// Declares the git commands that the classifier models, each with its table of options.
#pragma once

#include <span>
#include <string_view>

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

struct GitCall {
  Classifier& classifier;
  GitSettings& settings;
  const Arguments& arguments;
  /// This spans the words from `git` to the command's name.
  Span name_span;
  std::string_view command;
};

struct GitCommand {
  std::string_view names;
  /// This is a table for `parse_arguments`. It is complete wherever a prefix or a value could hide
  /// an option that matters, and a test checks it against the installed git.
  std::string_view options;
  void (*handler)(const GitCall&) = nullptr;
  Dialect dialect = Dialect::git;
};

std::span<const GitCommand> git_commands();

/// Returns whether git has such a command built in, in which case no alias can replace it.
bool is_git_command(std::string_view name);

// commands.cpp
/// Interprets the option values that git passes to a shell.
void start_option_programs(const GitCall& call);
void note_changed_paths(const GitCall& call);

// push.cpp
void git_push(const GitCall& call);
void git_subtree_push(const GitCall& call);
/// Reports the effect that a value of `remote.*.push` or `remote.*.mirror` gives to pushes.
void classify_push_setting(Classifier& classifier, const git::ConfigEntry& entry, Span words);

// branches.cpp
void git_switch(const GitCall& call);
void git_checkout(const GitCall& call);
void git_worktree(const GitCall& call);
void git_branch(const GitCall& call);
void git_tag(const GitCall& call);
void git_update_ref(const GitCall& call);
void git_symbolic_ref(const GitCall& call);
void print_branch(const GitCall& call);

// commits.cpp
void git_add(const GitCall& call);
void git_rm(const GitCall& call);
void git_mv(const GitCall& call);
void git_restore(const GitCall& call);
void git_commit(const GitCall& call);
void git_commit_tree(const GitCall& call);
void git_reset(const GitCall& call);
void git_merge(const GitCall& call);
void git_rebase(const GitCall& call);
void git_cherry_pick(const GitCall& call);
void git_apply(const GitCall& call);
void git_stash(const GitCall& call);
/// Handles a command that may drop any commit from the branch.
void git_rewrite(const GitCall& call);
/// Merges the history of `revisions`, or of the upstream if there are none, into the branch.
/// `rewrites` means that the branch may also lose commits.
void join_histories(const GitCall& call, std::vector<std::string> revisions, bool rewrites);
/// Resets the paths in the index to their state in `source`, or removes them if `source` is empty.
void unstage_paths(const GitCall& call, Fields paths, std::string source);
/// Records that git writes these files, with content that is not tracked.
void note_written(const GitCall& call, Fields paths);
/// Returns the message from `--message` and `--file`.
std::string message_of(const GitCall& call);

// extensions.cpp
/// Classifies the program `git-NAME`, if one is installed. `words` start with the name.
void run_extension(Classifier& classifier, Fields words);

// helpers.cpp
/// Classifies the programs that the text's variables and settings name, and the hooks of `command`.
void start_helpers(Classifier& classifier, GitSettings& settings, std::string_view command);
/// Classifies the setting's value, if git runs it as a command.
void start_helper_in(Classifier& classifier, const git::ConfigEntry& setting);

// discards.cpp
/// Records what a command is known to discard. `words` start with the command's name.
void note_discards(Classifier& classifier, GitSettings& settings, Fields words);

// output.cpp
/// Records what a git command prints: the token, if the listed settings contain it, or the content
/// of another checkout. `words` start with the command's name.
void note_git_output(Classifier& classifier, GitSettings& settings, Fields words);

// fetch.cpp
void git_fetch(const GitCall& call);
/// Records that the text updates the tracking refs of `remote`; all of them if it has no refspecs.
void note_fetch(const GitCall& call, const std::string& remote, Fields refspecs = {});
void git_archive(const GitCall& call);
void git_submodule_add(const GitCall& call);
/// Reports a read of a repository or, for a local checkout, of its remotes on GitHub.
void add_repo_read(const GitCall& call, const std::string& repository);
/// Reports a read of the repositories that a remote's name or an address resolves to.
void add_remote_read(const GitCall& call, const std::string& remote);

// config.cpp
void git_init(const GitCall& call);
void git_config(const GitCall& call);
void git_remote(const GitCall& call);
void git_clone(const GitCall& call);

}  // namespace hubward::guard::programs
