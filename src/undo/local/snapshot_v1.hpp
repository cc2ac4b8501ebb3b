// Reads the snapshots of the first release. A snapshot is a folder with a manifest of the paths and
// refs that a command could affect, and one file that concatenates their copies.
#pragma once

#include <string>
#include <vector>

#include "protocols/git/config_file.hpp"
#include "undo/local/command_changes.hpp"

namespace hubward::undo::local::v1 {

struct Extent {
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct Entry {
  enum class Kind : std::uint8_t { absent, folder, file, link, indexed };

  Kind kind = Kind::absent;
  std::uint32_t mode = 0;
  /// The id of a copy is a SHA-1, whichever hash the repository uses.
  std::string id;
  Extent content;
  /// The entry was saved as a precaution; the command may not have touched it.
  bool is_bystander = false;
};

struct Setting {
  std::string key;
  std::string value;
};

struct Ref {
  /// The value is an object id, the name of the branch that HEAD is on, or "".
  std::string value;
  std::vector<Setting> settings;
  bool is_bystander = false;
};

struct Omission {
  std::string reason;
  bool is_bystander = false;
};

struct Part {
  git::GitFolder checkout;
  /// The checkout is a linked work tree that was removed, so `git_files` has its whole git folder.
  bool is_whole = false;
  std::map<std::string, Entry> files;
  std::map<std::string, Entry> git_files;
  std::map<std::string, Staging> index;
  std::map<std::string, Ref> refs;
  /// `stashes` lists every stash, and `stash_ids` those that the command could drop.
  Stashes stashes;
  Words stash_ids;
  Extent pack;
  std::map<std::string, Omission> skipped;
};

Result<std::vector<Part>> read_manifest(std::string_view manifest);
Result<std::vector<Part>> read_snapshot(const Path& folder);

/// Adds the snapshot's copies to the store, and its objects to the repository.
Result<CommandChanges> import_part(const Part& part, const Path& folder, Store& store,
                                   Repository& repository);

}  // namespace hubward::undo::local::v1
