// The files of one commit on GitHub. Paths are looked up in git's trees, since the contents API
// hides modes and follows symlinks.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "protocols/github/api.hpp"

namespace hubward::tools::committing {

namespace modes {
inline constexpr std::string_view file = "100644";
inline constexpr std::string_view executable = "100755";
inline constexpr std::string_view symlink = "120000";
inline constexpr std::string_view submodule = "160000";
inline constexpr std::string_view folder = "040000";
}  // namespace modes

/// How much stored content one call reads into memory.
inline constexpr std::size_t most_bytes_read = 16_MiB;

struct Entry {
  std::string mode;
  std::string id;
  std::size_t size = 0;
};

/// Where a path leads.
struct Place {
  /// No folder in it is a symlink.
  std::string path;
  /// A file or a symlink, if anything is there.
  std::optional<Entry> entry;
  /// The first symlink that stood for a folder on the way, or "".
  std::string link;
};

class StoredTree {
 public:
  /// With no `root`, it is empty.
  StoredTree(github::Api api, github::Route repository, std::string root)
      : api_(std::move(api)), repository_(std::move(repository)), root_(std::move(root)) {}

  /// Reads all folders at once, if that takes fewer requests than going to each of `paths`.
  Result<> expect(std::span<const std::string_view> paths);

  /// Fails unless a file could be there.
  Result<Place> locate(std::string_view path);

  /// May be called from several threads at once.
  Result<std::string> read(const Entry& blob) const;

 private:
  /// Null if nothing is there.
  Result<const Entry*> find(std::string_view path);
  /// Returns whether GitHub's listing was whole. One that is not is dropped.
  Result<bool> list(std::string_view folder, const github::Route& route);

  github::Api api_;
  github::Route repository_;
  std::string root_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::set<std::string, std::less<>> listed_;
  bool is_complete_ = root_.empty();
};

/// The id that git gives `content`, by the same hash as the id `like`.
std::string blob_id(std::string_view content, std::string_view like);

/// What precedes the last slash, or "".
std::string_view folder_of(std::string_view path);

}  // namespace hubward::tools::committing
