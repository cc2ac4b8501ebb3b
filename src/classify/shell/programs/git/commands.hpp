// The commands of git that matter to the guard, each with its table of options.
#pragma once

#include <span>
#include <string_view>

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

struct GitCall {
  Classifier& classifier;
  GitSettings& settings;
  const Arguments& arguments;
  /// From `git` to the command's name.
  Span named;
  std::string_view command;
};

struct GitCommand {
  std::string_view names;
  /// As `read_arguments` takes them. Where a prefix or a value could hide an option that matters,
  /// the table is whole, and a test holds it against the installed git.
  std::string_view options;
  void (*read)(const GitCall&) = nullptr;
  Dialect dialect = Dialect::git;
};

std::span<const GitCommand> git_commands();

/// Whether git has such a command, which no alias can then replace.
bool is_git_command(std::string_view name);

// commands.cpp
/// `names` has spaces between them.
bool has_any(const Arguments& arguments, std::string_view names);
bool has_only(const Arguments& arguments, std::string_view names);
/// Starts the options' values that git hands to a shell.
void git_with_programs(const GitCall& call);
void git_changing_files(const GitCall& call);

// push.cpp
void git_push(const GitCall& call);
void git_subtree_push(const GitCall& call);
/// Reports the effect that a value of `remote.*.push` or `remote.*.mirror` gives to pushes.
void read_push_setting(Classifier& classifier, const git::ConfigEntry& entry, Span words);

// branching.cpp
void git_switch(const GitCall& call);
void git_checkout(const GitCall& call);
void git_worktree(const GitCall& call);
void git_branch(const GitCall& call);
void git_tag(const GitCall& call);
void git_update_ref(const GitCall& call);
void git_symbolic_ref(const GitCall& call);
void print_branch(const GitCall& call);

// committing.cpp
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
/// For a command that may leave any commit out of the branch.
void git_rewriting(const GitCall& call);
/// The branch takes in the history of `revisions` or, with none, of its upstream. `rewrites` says
/// that it may also lose commits.
void join_histories(const GitCall& call, std::vector<std::string> revisions, bool rewrites);
/// The index gets the paths as `source` has them or, with none, loses them.
void unstage_paths(const GitCall& call, Fields paths, std::string source);
/// git writes these files, with a content that is not followed.
void note_written(const GitCall& call, Fields paths);
/// What `--message` and `--file` give.
std::string message_of(const GitCall& call);

// extensions.cpp
/// Follows the program `git-NAME`, if one is installed. `words` start with the name.
void run_extension(Classifier& classifier, Fields words);

// helpers.cpp
/// Follows the programs that the text's variables and settings name, and the hooks of `command`.
void start_helpers(Classifier& classifier, GitSettings& settings, std::string_view command);
/// Follows the setting's value, if git takes that for a command.
void start_helper_in(Classifier& classifier, const git::ConfigEntry& setting);

// discarding.cpp
/// Notes what a command, given by its `words` from its name on, is known to discard.
void note_discards(Classifier& classifier, GitSettings& settings, Fields words);

// fetching.cpp
void git_fetch(const GitCall& call);
/// Notes that the text updates the tracking refs of `remote`: all, if it gives no refspecs.
void note_fetch(const GitCall& call, const std::string& remote, Fields refspecs = {});
void git_archive(const GitCall& call);
void git_submodule_add(const GitCall& call);
/// Reports a read of a repository or, for a local checkout, of its remotes on GitHub.
void read_repository(const GitCall& call, const std::string& repository);
/// Reports a read of what a remote's name or an address stands for.
void read_remote(const GitCall& call, const std::string& remote);

// configuring.cpp
void git_init(const GitCall& call);
void git_config(const GitCall& call);
void git_remote(const GitCall& call);
void git_clone(const GitCall& call);

}  // namespace hubward::guard::programs
