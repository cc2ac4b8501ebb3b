#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

struct FileStat {
  std::string path;
  /// Its earlier name, or "".
  std::string renamed_from;
  /// Empty for a binary file.
  std::optional<std::int64_t> insertions;
  std::optional<std::int64_t> deletions;
};

/// What a commit changes in its first parent.
Result<std::vector<FileStat>> diffstat(const WorkTree& tree, const std::string& commit);

}  // namespace hubward::git
