// Walks a work tree and compares it with the stat cache. The scan decides which folders are
// omitted, and reads no file content.
#pragma once

#include <string>
#include <vector>

#include "undo/local/folder_reader.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// Limits how much is saved of files that no command is known to discard.
struct Quota {
  std::size_t files = 0;
  std::size_t bytes = SIZE_MAX;

  /// Returns whether enough of the quota was left.
  bool consume(std::size_t size) {
    if (files == 0 || size > bytes) return false;
    --files;
    bytes -= size;
    return true;
  }
};

inline constexpr Quota small_ignored_quota{200, 4_MiB};

struct ScanOptions {
  /// These paths are saved whatever their size.
  StringSet forced;
  /// These paths, hubward's own folders, are never entered.
  StringSet excluded;
  /// The index or the ignore rules may have changed since the last scan.
  bool tracking_changed = false;
  /// This is set when the home folder is a checkout, where most untracked files are unrelated.
  bool untracked_is_ignored = false;

  [[nodiscard]] bool forces(std::string_view path) const;
  [[nodiscard]] bool forces_below(std::string_view folder) const;
};

/// A candidate is a file whose content has to be read.
struct Candidate {
  std::string path;
  FolderEntry entry;
  /// This is the file's blob if the file is unchanged and has only left the index, or else "".
  std::string former_blob;
};

struct ScanChanges {
  /// These folders differ from the cache. A deleted folder has an empty listing.
  StatCache changed;
  /// The entries for these files in `changed` have no content id yet.
  std::vector<Candidate> candidates;
};

/// Returns the entry for a file or folder that is too large to save. It still reveals most changes.
File too_large(const FolderEntry& entry);

Result<ScanChanges> scan(Store& store, Repository& repository, const ScanOptions& options,
                         const Deadline& deadline);

}  // namespace hubward::undo::local
