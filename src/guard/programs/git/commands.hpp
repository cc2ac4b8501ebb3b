// The commands of git that matter to the guard, each with its table of options.
#pragma once

#include <span>
#include <string_view>

#include "guard/programs/git/settings.hpp"

namespace hubward::guard::programs {

struct GitCall {
  Reader& reader;
  GitSettings& settings;
  const Arguments& arguments;
  /// From `git` to the command's name.
  Span named;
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
/// Starts the options' values that git hands to a shell.
void git_with_programs(const GitCall& call);
void git_changing_files(const GitCall& call);

// push.cpp
void git_push(const GitCall& call);
/// Reports the effect that a value of `remote.*.push` or `remote.*.mirror` gives to pushes.
void read_push_setting(Reader& reader, const git::ConfigEntry& entry, Span words);

// lease.cpp
/// Reports each branch that a leased push to `remote`, which is `repository`, may replace.
void read_lease(const GitCall& call, const std::string& remote, std::string_view repository);

// perils.cpp
/// Notes what a command, given by its `words` from its name on, may discard.
void note_perils(Reader& reader, GitSettings& settings, Fields words);

// fetching.cpp
void git_fetch(const GitCall& call);
void git_archive(const GitCall& call);
void git_submodule_add(const GitCall& call);
/// Reports a read of what a remote's name or an address stands for.
void read_remote(const GitCall& call, const std::string& remote);

// configuring.cpp
void git_switch(const GitCall& call);
void git_checkout(const GitCall& call);
void git_init(const GitCall& call);
void git_worktree(const GitCall& call);
void git_config(const GitCall& call);
void git_remote(const GitCall& call);
void git_clone(const GitCall& call);

}  // namespace hubward::guard::programs
