// The files of one commit on GitHub. Paths are looked up in git's trees, since the contents API
// hides file_modes and follows symlinks.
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

namespace file_modes {
inline constexpr std::string_view file = "100644";
inline constexpr std::string_view executable = "100755";
inline constexpr std::string_view symlink = "120000";
inline constexpr std::string_view submodule = "160000";
inline constexpr std::string_view folder = "040000";
}  // namespace file_modes

/// How much stored content one call reads into memory.
inline constexpr std::size_t most_bytes_read = 16_MiB;

struct TreeEntry {
  std::string mode;
  std::string id;
  std::size_t size = 0;
};

/// Where a path leads.
struct TreePath {
  /// No folder in it is a symlink.
  std::string path;
  /// A file or a symlink, if anything is there.
  std::optional<TreeEntry> entry;
  /// The first symlink that stood for a folder on the way, or "".
  std::string link;
};

class StoredTree {
 public:
  /// With no `root`, it is empty.
  StoredTree(Api api, Route repository, std::string root)
      : api_(std::move(api)), repository_(std::move(repository)), root_(std::move(root)) {}

  /// Reads all folders at once, if that takes fewer requests than going to each of `paths`.
  Result<> expect(std::span<const std::string_view> paths);

  /// Fails unless a file could be there.
  Result<TreePath> locate(std::string_view path);

  /// May be called from several threads at once.
  Result<std::string> read(const TreeEntry& blob) const;

 private:
  /// Null if nothing is there.
  Result<const TreeEntry*> find(std::string_view path);
  /// Returns whether GitHub's listing was whole. One that is not is dropped.
  Result<bool> list(std::string_view folder, const Route& route);

  Api api_;
  Route repository_;
  std::string root_;
  std::map<std::string, TreeEntry, std::less<>> entries_;
  std::set<std::string, std::less<>> listed_;
  bool is_complete_ = root_.empty();
};

}  // namespace hubward::github
