// Lists the folders of a work tree and stats each entry. Symlinks are never followed.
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
  /// The kind is a regular file, link or folder. Sockets and pipes hold no work, and are skipped.
  File::Kind kind = File::Kind::absent;
  std::uint32_t mode = 0;
  std::size_t size = 0;
  std::chrono::nanoseconds modified{};
  Stamp stamp = 0;
};

/// The entries are sorted by name.
using FolderEntries = std::vector<FolderEntry>;

class FolderReader {
 public:
  explicit FolderReader(const Path& top);

  /// Lists these folders in parallel, and keeps the results for `read`.
  void read_ahead(const StatCache& folders, const Deadline& deadline);
  /// Stops after `limit` names. A missing folder is empty, and an unreadable one gives nullopt.
  std::optional<FolderEntries> read(const std::string& folder, std::size_t limit = SIZE_MAX);

  [[nodiscard]] std::optional<FolderEntry> stat_path(const std::string& path) const;

 private:
  [[nodiscard]] std::optional<FolderEntries> list(const std::string& folder,
                                                  std::size_t limit) const;
  [[nodiscard]] std::optional<FolderEntry> entry_in(int folder, const char* name) const;

  Descriptor top_;
  bool is_top_unreadable_ = false;
  std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  std::map<std::string, std::optional<FolderEntries>> read_ahead_;
};

}  // namespace hubward::undo::local
