// Reads the snapshots of the first release. A snapshot is a folder with a manifest of the paths and
// refs that a command could affect, and one file that concatenates their copies.
#pragma once

#include <string>
#include <vector>

#include "protocols/git/config_file.hpp"
#include "undo/local/command_changes.hpp"

namespace hubward::undo::local::v1 {

struct ByteRange {
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct Entry {
  enum class Kind : std::uint8_t { absent, folder, file, link, indexed };

  Kind kind = Kind::absent;
  std::uint32_t mode = 0;
  /// The id of a copy is a SHA-1, whichever hash the repository uses.
  std::string id;
  ByteRange content;
  /// The entry was saved as a precaution; the command may not have touched it.
  bool maybe_affected = false;
};

struct Setting {
  std::string key;
  std::string value;
};

struct Ref {
  /// The value is an object id, the name of the branch that HEAD is on, or "".
  std::string value;
  std::vector<Setting> settings;
  bool maybe_affected = false;
};

struct Omission {
  std::string reason;
  bool maybe_affected = false;
};

struct WorktreeSnapshot {
  git::GitFolder checkout;
  /// The checkout is a linked work tree that was removed, so `git_files` has its whole git folder.
  bool is_removed_worktree = false;
  std::map<std::string, Entry> files;
  std::map<std::string, Entry> git_files;
  std::map<std::string, IndexEntry> index;
  std::map<std::string, Ref> refs;
  /// `stashes` lists every stash, and `stash_ids` those that the command could drop.
  Stashes stashes;
  Strings stash_ids;
  ByteRange pack;
  std::map<std::string, Omission> skipped;
};

Result<std::vector<WorktreeSnapshot>> read_manifest(std::string_view manifest);
Result<std::vector<WorktreeSnapshot>> read_snapshot(const Path& folder);

/// Adds the snapshot's copies to the store, and its objects to the repository.
Result<CommandChanges> import_snapshot(const WorktreeSnapshot& part, const Path& folder,
                                       Store& store, Repository& repository);

}  // namespace hubward::undo::local::v1
