// A repository makes git run programs through hooks, settings, and whatever those start.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::git {

/// `git commit` may run these hooks. Only the failure of a blocking hook stops the commit.
inline constexpr auto blocking_hooks = std::to_array<std::string_view>(
    {"pre-commit", "prepare-commit-msg", "commit-msg", "reference-transaction"});
inline constexpr auto nonblocking_hooks = std::to_array<std::string_view>(
    {"post-commit", "post-rewrite", "post-index-change", "post-checkout"});

bool is_commit_hook(std::string_view name);

/// Returns whether the hook is one that git-lfs installs by itself, which only calls `git lfs`.
bool is_lfs_hook(std::string_view name, std::string_view text);

bool is_include(const ConfigEntry& entry);

/// Returns the entries that can make git run a program, in a commit or in a hook's own git command.
/// git-lfs's own filter is left out.
std::vector<ConfigEntry> program_settings(std::vector<ConfigEntry> entries);

/// A mention is a word of a script that may name a file.
struct Mention {
  /// The path is absolute, or relative to a folder that the script computes.
  std::string path;
  /// If set, the file is sourced or given to an interpreter, so it runs even if not executable.
  bool is_interpreted = false;
};

/// Guesses from the words alone, whatever the script's language. Also returns the config files of
/// the hook managers that the script names.
std::vector<Mention> files_mentioned(std::string_view script);

}  // namespace hubward::git
