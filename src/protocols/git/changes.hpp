// Compares two trees. Only objects are compared, so attributes and diff drivers have no effect.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

struct Entry {
  std::string mode;
  std::string id;

  [[nodiscard]] bool exists() const { return mode != "000000"; }
  [[nodiscard]] bool is_tree() const { return mode == "040000"; }
  [[nodiscard]] bool is_blob() const { return exists() && mode != "160000"; }
};

struct Change {
  std::string path;
  Entry before;
  Entry after;
};

using Changes = std::vector<Change>;

/// `command` is diff-tree or diff-index. With `-M`, a renamed file is one change, at its new path.
Result<Changes> list_changes(const WorkTree& tree, const std::string& command,
                             const Strings& arguments,
                             std::size_t output_limit = Command().output_limit);

/// Returns whether `path` is `named` or lies below it. Both are relative to the top, which is ".".
bool is_at_or_below(std::string_view path, std::string_view named);

/// An addition is a file that a write would add or change.
struct Addition {
  std::string_view path;
  bool has_new_name = false;
  /// This is the whole file, not a diff. A git-lfs pointer is replaced by the file it points to.
  std::string_view content;
  /// Returns the file's previous content, following renames. A merge has several.
  std::function<Result<std::vector<std::string>>()> earlier_contents;
};

using AdditionVisitor = std::function<Result<>(const Addition&)>;

/// Visits each file of `result` that differs from all of `bases`. All are trees or commits.
Result<> for_each_addition(const WorkTree& tree, const Strings& bases, const std::string& result,
                           const AdditionVisitor& visit);

}  // namespace hubward::git
