// Describes the files that a word may stand for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/budget.hpp"

namespace hubward::guard {

struct FileSet {
  /// The root is absolute and known, and may be a glob.
  std::string root;
  /// A recursive set holds the files below `root`, at any depth, instead of `root` itself.
  bool recursive = false;
  /// A file's name must match one of these globs, if there are any.
  std::vector<std::string> names;
  /// Files and folders whose names match one of these globs are left out.
  std::vector<std::string> excluded;

  /// Accepts a resolved path, including one from `find`. Returns nothing for other unknown paths.
  static std::optional<FileSet> from_path(std::string_view path);

  /// Expands `root`, and stops early if the budget runs out.
  [[nodiscard]] std::vector<std::string> roots(shell::Budget& budget) const;
  /// Returns whether the set includes a file, given its path relative to one of the roots.
  [[nodiscard]] bool includes(std::string_view relative) const;
  /// Returns all the files, sorted. Stops early if the budget runs out.
  [[nodiscard]] std::vector<std::string> list(shell::Budget& budget) const;
};

}  // namespace hubward::guard
