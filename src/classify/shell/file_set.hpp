// The files that a word may stand for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/budget.hpp"

namespace hubward::guard {

struct FileSet {
  /// Absolute and known. It may be a glob.
  std::string root;
  /// Whether it is the files below `root`, at any depth, rather than `root` itself.
  bool descends = false;
  /// Globs, of which a file's name must match one, if there are any.
  std::vector<std::string> names;
  /// Globs for the names of files and folders to leave out.
  std::vector<std::string> skipped;

  /// From a resolved path, which may be one that `find` gives. Empty if it is otherwise unknown.
  static std::optional<FileSet> of(std::string_view path);

  /// What `root` expands to. It stops early if the budget runs out.
  [[nodiscard]] std::vector<std::string> roots(shell::Budget& budget) const;
  /// Whether it has a file, given the file's path from one of its roots.
  [[nodiscard]] bool has_below(std::string_view relative) const;
  /// All of them, sorted. It stops early if the budget runs out.
  [[nodiscard]] std::vector<std::string> list(shell::Budget& budget) const;
};

}  // namespace hubward::guard
