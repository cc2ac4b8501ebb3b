// Walks a work tree, and compares it with the stat cache. It decides which folders are left out,
// and reads no file.
#pragma once

#include <string>
#include <vector>

#include "undo/local/folder_reader.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

/// How much is saved of something that no command is known to discard.
struct Quota {
  std::size_t files = 0;
  std::size_t bytes = SIZE_MAX;

  /// Returns whether there was enough left.
  bool take(std::size_t size) {
    if (files == 0 || size > bytes) return false;
    --files;
    bytes -= size;
    return true;
  }
};

inline constexpr Quota small_ignored{200, 4_MiB};

struct ScanOptions {
  /// Paths that are saved however large they are.
  Names forced;
  /// Paths that are never entered: hubward's own folders.
  Names excluded;
  /// Whether the index, or what git ignores, may have changed since the last scan.
  bool is_reclassified = false;
  /// In a home folder that is a checkout, most of what is untracked is not the checkout's.
  bool takes_untracked_for_ignored = false;

  [[nodiscard]] bool forces(std::string_view path) const;
  [[nodiscard]] bool forces_below(std::string_view folder) const;
};

/// A file whose content has to be looked at.
struct Candidate {
  std::string path;
  FolderEntry entry;
  /// Its blob, if the file is unchanged and has only left the index; or "".
  std::string former_blob;
};

struct Scan {
  /// The folders that differ from the cache. One that is gone has an empty listing.
  StatCache changed;
  /// Their items have no content yet.
  std::vector<Candidate> candidates;
};

/// The entry for a file or folder that is too large to save. It still shows most changes.
File too_large(const FolderEntry& entry);

Result<Scan> scan(Store& store, Repository& repository, const ScanOptions& options,
                  const Deadline& deadline);

}  // namespace hubward::undo::local
