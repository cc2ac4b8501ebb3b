#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

struct FileStat {
  std::string path;
  /// `renamed_from` is empty unless the file was renamed.
  std::string renamed_from;
  /// Both counts are empty for a binary file.
  std::optional<std::int64_t> insertions;
  std::optional<std::int64_t> deletions;
};

/// Compares a commit with its first parent.
Result<std::vector<FileStat>> diffstat(const WorkTree& tree, const std::string& commit);

}  // namespace hubward::git
