// The ways in which a repository makes git run a program: hooks, settings, and what those start.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::git {

/// The hooks whose failure stops a commit, and the others that `git commit` may run.
inline constexpr auto vetoing_hooks = std::to_array<std::string_view>(
    {"pre-commit", "prepare-commit-msg", "commit-msg", "reference-transaction"});
inline constexpr auto notified_hooks = std::to_array<std::string_view>(
    {"post-commit", "post-rewrite", "post-index-change", "post-checkout"});

bool is_commit_hook(std::string_view name);

/// Whether it is one of the hooks that git-lfs installs by itself, which only call `git lfs`.
bool is_lfs_hook(std::string_view name, std::string_view text);

bool is_include(const ConfigEntry& entry);

/// Those of `entries` through which git can come to run a program, in a commit or in a git command
/// of a hook's. git-lfs's own filter is left out.
std::vector<ConfigEntry> program_settings(std::vector<ConfigEntry> entries);

/// A word of a script that may name a file.
struct Mention {
  /// Absolute, or relative to a folder that the script works out.
  std::string path;
  /// It is sourced or given to an interpreter, so it runs even if it is not executable.
  bool is_interpreted = false;
};

/// A guess from the words alone, in any language. It adds the files in which the hook managers that
/// the script names keep their commands.
std::vector<Mention> files_mentioned(std::string_view script);

}  // namespace hubward::git
