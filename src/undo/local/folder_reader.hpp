// Lists the folders of a work tree, with the status of each name. No symlink is followed.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "undo/local/stat_cache.hpp"

namespace hubward::undo::local {

struct FolderEntry {
  std::string name;
  /// It is a regular file, a link or a folder. A socket or a pipe holds no work, and is not listed.
  File::Kind kind = File::Kind::absent;
  std::uint32_t mode = 0;
  std::size_t size = 0;
  std::chrono::nanoseconds modified{};
  Stamp stamp = 0;
};

/// Sorted by name.
using FolderEntries = std::vector<FolderEntry>;

class FolderReader {
 public:
  explicit FolderReader(const Path& top);

  /// Lists these folders on several threads, for `read` to hand out.
  void read_ahead(const StatCache& folders, const Deadline& deadline);
  /// It stops after `most` names. A folder that is gone is empty, and an unreadable one has no
  /// list.
  std::optional<FolderEntries> read(const std::string& folder, std::size_t most = SIZE_MAX);

  [[nodiscard]] std::optional<FolderEntry> look_at(const std::string& path) const;

 private:
  [[nodiscard]] std::optional<FolderEntries> list(const std::string& folder,
                                                  std::size_t most) const;
  [[nodiscard]] std::optional<FolderEntry> entry_in(int folder, const char* name) const;

  Descriptor top_;
  bool is_top_unreadable_ = false;
  std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  std::map<std::string, std::optional<FolderEntries>> read_ahead_;
};

}  // namespace hubward::undo::local
