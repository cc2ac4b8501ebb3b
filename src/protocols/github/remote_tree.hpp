// Reads the files of one commit on GitHub. Paths are looked up in git's trees, since the contents
// API hides file modes and follows symlinks.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/encoding.hpp"
#include "base/relative_path.hpp"
#include "protocols/github/api.hpp"

namespace hubward::github {

/// git knows this tree without storing it, so GitHub answers 404 for it.
inline constexpr std::string_view empty_tree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

namespace file_modes {
inline constexpr std::string_view file = "100644";
inline constexpr std::string_view executable = "100755";
inline constexpr std::string_view symlink = "120000";
inline constexpr std::string_view submodule = "160000";
inline constexpr std::string_view folder = "040000";
}  // namespace file_modes

/// One call reads at most this much file content into memory.
inline constexpr std::size_t max_bytes_read = 16_MiB;

struct TreeEntry {
  std::string mode;
  std::string id;
  std::size_t size = 0;
};

struct TreePath {
  /// Symlinked folders are resolved in this path.
  std::string path;
  /// The entry is a file or a symlink, or is empty if the path does not exist.
  std::optional<TreeEntry> entry;
  /// This is the first symlinked folder on the way, or "".
  std::string link;
};

class RemoteTree {
 public:
  /// With "" for `root`, the tree is empty.
  RemoteTree(Api api, Route repository, std::string root)
      : api_(std::move(api)), repository_(std::move(repository)), root_(std::move(root)) {}

  /// Lists all folders at once, if that takes fewer requests than walking to each of `paths`.
  Result<> prefetch(std::span<const std::string_view> paths);

  /// Resolves a path. Fails unless a file could be there.
  Result<TreePath> locate(std::string_view path);

  /// Several threads may call this at once.
  Result<std::string> read(const TreeEntry& blob) const;

 private:
  /// Returns null if the path does not exist.
  Result<const TreeEntry*> find(std::string_view path);
  /// Returns whether GitHub's listing was complete. A truncated listing is discarded.
  Result<bool> list(std::string_view folder, const Route& route);

  Api api_;
  Route repository_;
  std::string root_;
  std::map<std::string, TreeEntry, std::less<>> entries_;
  std::set<std::string, std::less<>> listed_;
  bool is_complete_ = root_.empty();
};

}  // namespace hubward::github
