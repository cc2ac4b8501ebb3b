// How two trees differ. Only objects are compared, so no attribute or diff driver has a say.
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
                             const Words& arguments);

/// Whether `path` is `named` or lies below it. Both start at the top, which is ".".
bool is_covered(std::string_view path, std::string_view named);

/// A file that a write would bring in, or bring in anew.
struct Addition {
  std::string_view path;
  bool has_new_name = false;
  /// All of it, not only what changed. For a pointer of git-lfs's, the file that it stands for.
  std::string_view content;
  /// What it held before, also under another name. Several, in a merge.
  std::function<Result<std::vector<std::string>>()> earlier_contents;
};

using AdditionVisitor = std::function<Result<>(const Addition&)>;

/// Visits the files of `result` that are in none of `bases` as they are. All are trees or commits.
Result<> for_each_addition(const WorkTree& tree, const Words& bases, const std::string& result,
                           const AdditionVisitor& visit);

}  // namespace hubward::git
