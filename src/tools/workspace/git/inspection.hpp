// Finds the hooks and the settings that run programs which are not as they were at the start.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "protocols/git/work_tree.hpp"
#include "tools/workspace/git/startup_files.hpp"

namespace hubward::git {

struct ChangedHook {
  /// A hook, a file that one runs, or the file that holds `setting`.
  Path file;
  /// The key of a setting, or "".
  std::string setting;
  /// The file was written before its earlier content was learnt, so this may be an old setting.
  bool is_doubtful = false;

  bool operator==(const ChangedHook&) const = default;
};

using ChangedHooks = std::vector<ChangedHook>;

/// Covers the checkout and the submodules in its index, since git runs `git status` in those. It
/// runs none of the programs that it looks for.
Result<ChangedHooks> find_changed_hooks(const WorkTree& tree, StartupFiles& baseline);

/// The first few reads of a survey: the settings of the user and of the repository around
/// `directory`.
void scan_config(const Path& directory, const Environment& environment, StartupFiles& baseline);

/// Learns the baseline of the repository around `directory`, its submodules, and the repositories
/// next to it and just below, so that a harmless change to their settings can be told as such
/// later. It only reads files.
void survey(const Path& directory, const Environment& environment, StartupFiles& baseline,
            const std::stop_token& stop);

}  // namespace hubward::git
