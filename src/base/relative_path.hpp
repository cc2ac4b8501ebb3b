// Paths within a repository are text with forward slashes, and "" is the root.
#pragma once

#include <string_view>

namespace hubward {

/// Returns all but the last segment.
inline std::string_view parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

inline std::string join_path(std::string_view folder, std::string_view name) {
  return folder.empty() ? std::string(name) : std::string(folder).append("/").append(name);
}

/// A path is safe if it stays inside the repository and outside `.git` on every file system.
bool is_safe_to_write(std::string_view path);

}  // namespace hubward
