// Finds the hooks and the settings that run programs which are not as they were at the start.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "protocols/git/startup_files.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::git {

struct Alteration {
  /// A hook, a file that one runs, or the file that holds `setting`.
  Path file;
  /// The key of a setting, or "".
  std::string setting;
  /// The file was written before its earlier content was learnt, so this may be an old setting.
  bool is_doubtful = false;

  bool operator==(const Alteration&) const = default;
};

using Alterations = std::vector<Alteration>;

/// Covers the checkout and the submodules in its index, since git runs `git status` in those. It
/// runs none of the programs that it looks for.
Result<Alterations> find_alterations(const WorkTree& tree, Baseline& baseline);

/// The first few reads of a survey: the settings of the user and of the repository around
/// `directory`.
void glance(const Path& directory, const Environment& environment, Baseline& baseline);

/// Learns the baseline of the repository around `directory`, its submodules, and the repositories
/// next to it and just below, so that a harmless change to their settings can be told as such
/// later. It only reads files.
void survey(const Path& directory, const Environment& environment, Baseline& baseline,
            const std::stop_token& stop);

}  // namespace hubward::git
