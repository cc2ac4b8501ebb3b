// Caches what the last checkpoint found in each folder, so that unchanged files are not read again.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <sys/stat.h>

#include "undo/local/entry.hpp"

namespace hubward::undo::local {

/// A stamp is a hash of a file's stat data, and changes with the file. 0 matches nothing.
using Stamp = std::int64_t;

/// Returns 0 for a file that changed a moment ago. File systems keep coarse times, so such a file
/// can change again without changing its stat data.
Stamp stamp_of(const struct stat& status, std::chrono::system_clock::time_point scan_start);

struct CachedFile {
  std::string name;
  File file;
  Stamp stamp = 0;
  /// A folder is tracked if anything below it is.
  bool is_tracked = false;
  bool is_ignored = false;
  /// The content is the blob that the index names, so it needs no copy.
  bool is_in_git = false;

  bool operator==(const CachedFile&) const = default;
};

void transfer(auto& fields, Is<CachedFile> auto& item) {
  fields(item.name, item.file, item.stamp, item.is_tracked, item.is_ignored, item.is_in_git);
}

/// A listing is sorted by name.
using Listing = std::vector<CachedFile>;
/// The key is the folder's path in the work tree.
using StatCache = std::map<std::string, Listing, std::less<>>;

/// Both return null if there is no such entry.
const CachedFile* find_item(const Listing& listing, std::string_view name);
const CachedFile* find_item(const StatCache& cache, std::string_view path);

}  // namespace hubward::undo::local
