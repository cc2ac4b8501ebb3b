// These functions find the hooks, and the settings that run programs, that changed after start-up.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "protocols/git/work_tree.hpp"
#include "tools/workspace/git/startup_files.hpp"

namespace hubward::git {

struct ChangedHook {
  /// `file` is a hook, a file that a hook runs, or the config file that has `setting`.
  Path file;
  /// `setting` is a config key, or is empty.
  std::string setting;
  /// If set, the file changed before hubward first read it, so the setting may not be new.
  bool is_uncertain = false;
};

using ChangedHooks = std::vector<ChangedHook>;

/// Covers the checkout and the submodules in its index, since git runs `git status` in those. Never
/// runs any of the programs that it looks for.
Result<ChangedHooks> find_changed_hooks(const WorkTree& tree, StartupFiles& startup_files);

/// Does the first few reads of `scan_nearby`: the user's config, and that of the repository around
/// `directory`.
void scan_config(const Path& directory, const Environment& environment,
                 StartupFiles& startup_files);

/// Caches the start-up files of the repository around `directory`, its submodules, and the
/// repositories beside and just below it, so that a later harmless change to their config is
/// recognised as harmless. Only reads files.
void scan_nearby(const Path& directory, const Environment& environment, StartupFiles& startup_files,
                 const std::stop_token& stop);

}  // namespace hubward::git
