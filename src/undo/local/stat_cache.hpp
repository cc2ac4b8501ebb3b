// What the last checkpoint found in each folder. A file whose status is the same is not read again.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <sys/stat.h>

#include "undo/local/entry.hpp"

namespace hubward::undo::local {

/// A hash of a file's status, which any change to the file changes. 0 matches nothing.
using Stamp = std::int64_t;

/// File systems keep coarse times, so a file that has changed a moment ago can change again and
/// keep its status. Such a file gets the stamp 0.
Stamp stamp_of(const struct stat& status, std::chrono::system_clock::time_point scan_start);

/// One name in a folder.
struct CachedFile {
  std::string name;
  File file;
  Stamp stamp = 0;
  /// For a folder: whether anything below it is.
  bool is_tracked = false;
  bool is_ignored = false;
  /// Its content is the blob that the index names, so it needs no copy.
  bool is_in_git = false;

  bool operator==(const CachedFile&) const = default;
};

void transfer(auto& fields, Is<CachedFile> auto& item) {
  fields(item.name, item.file, item.stamp, item.is_tracked, item.is_ignored, item.is_in_git);
}

/// Sorted by name.
using Listing = std::vector<CachedFile>;
/// By the folder's path from the top.
using StatCache = std::map<std::string, Listing, std::less<>>;

/// Null if there is none.
const CachedFile* find_item(const Listing& listing, std::string_view name);
const CachedFile* find_item(const StatCache& cache, std::string_view path);

}  // namespace hubward::undo::local
