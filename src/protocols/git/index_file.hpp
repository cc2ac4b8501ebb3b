#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::git {

struct IndexEntry {
  std::string path;
  std::uint32_t mode = 0;
  /// The stage is 0 unless the path has a conflict.
  std::uint32_t stage = 0;
  /// The id is in binary.
  std::string id;
  /// The entry has the skip-worktree bit.
  bool is_skipped = false;

  [[nodiscard]] bool is_submodule() const { return (mode & 0170000U) == 0160000U; }
};

/// Returns nothing if the file is malformed.
std::optional<std::vector<IndexEntry>> parse_index(std::string_view index, std::size_t hash_bytes);

}  // namespace hubward::git
