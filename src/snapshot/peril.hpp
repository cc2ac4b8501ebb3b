// What one run of git may discard, as its words tell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace hubward::snapshot {

using Words = std::vector<std::string>;

inline constexpr std::string_view whole_tree = ":/";

/// Tracked files that git would rewrite.
struct Rewriting {
  Words pathspecs;
  /// The revisions that they would be taken from, beside HEAD and the index.
  Words sources;
  bool spares_files = false;
  bool takes_unchanged = false;
  bool enters_submodules = false;

  bool operator==(const Rewriting&) const = default;
};

struct Peril {
  /// Where git runs; "" if the command does not tell.
  Path directory;
  /// GIT_DIR and GIT_WORK_TREE, or "".
  Path git_folder;
  Path work_tree;
  /// It runs in the submodules of that checkout, at any depth, and not in the checkout itself.
  bool is_in_each_submodule = false;

  std::optional<Rewriting> rewriting;
  /// The arguments with which `git clean` would run.
  std::optional<Words> cleaning;
  /// Likewise for files that are in danger only by what happens before, such as `git add`.
  std::optional<Words> bystanders;

  /// HEAD may come to name another branch or commit.
  bool moves_head = false;
  /// The branch that is checked out may move.
  bool moves_branch = false;
  /// A merge, a rebase or the like would be forgotten.
  bool ends_operation = false;
  /// The checkout would also go back to where that began.
  bool aborts = false;

  /// Whole names. One that ends in a slash stands for any below it.
  Words refs;
  /// The command discards nothing unless this ref exists.
  std::string needs_ref;
  /// The stash that would be dropped, as git is told it; "" for any.
  std::optional<std::string> stash;

  /// The linked work tree that would be removed, as git is told it.
  std::string removed_tree;
  /// It discards work only in odd cases, so nobody is asked if its place is not known.
  bool is_unlikely = false;

  bool operator==(const Peril&) const = default;
};

using Perils = std::vector<Peril>;

}  // namespace hubward::snapshot
