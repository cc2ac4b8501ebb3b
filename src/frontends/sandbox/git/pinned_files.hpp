// git cannot replace a tracked file that is mounted read-only. It would fail, or take the old
// content for an edit and commit it. So the sandbox's git treats such a file as left out of a
// sparse checkout.
#pragma once

#include <set>

#include "protocols/git/config_file.hpp"
#include "protocols/git/index_file.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::sandbox {

/// The sandbox's copy of a git folder has these two files, which never leave it.
inline constexpr std::string_view pin_settings_file = "hubward-sparse.config";
inline constexpr std::string_view pin_patterns_file = "info/sparse-checkout";

/// The paths are relative to the top of a work tree.
using PinnedFiles = std::set<std::string>;

std::string pin_settings();
std::string pin_patterns(const PinnedFiles& files);
/// Returns the global setting that makes git read `pin_settings_file` in this git folder alone.
git::ConfigEntry include_of_pin_settings(const Path& git_dir);

/// Edits the skip-worktree bits of an index.
struct IndexEditor {
  [[nodiscard]] PinnedFiles submodules(std::string_view index) const;
  /// Returns those of `files` that `first` has with the same content, and without the bit.
  [[nodiscard]] PinnedFiles unchanged(std::string_view first, std::string_view index,
                                      const PinnedFiles& files) const;
  /// Returns the submodules, and those of `files`, that have the bit and did not have it in
  /// `first`.
  [[nodiscard]] PinnedFiles newly_skipped(std::string_view first, std::string_view index,
                                          const PinnedFiles& files) const;
  Result<std::string> mark(std::string_view index, const PinnedFiles& files, bool is_skipped) const;

  [[nodiscard]] std::vector<git::IndexEntry> entries(std::string_view index) const;

  std::size_t hash_bytes = 0;
  const git::Runner& git;
  /// The sandbox cannot reach this file.
  const Path& draft;
};

}  // namespace hubward::sandbox
