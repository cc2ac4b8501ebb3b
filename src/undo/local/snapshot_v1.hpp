// Reads the snapshots of the first release. One is a folder with a manifest of the paths and refs
// that a command could reach, and a file that has their copies end to end.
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
  /// SHA-1 for a copy, whichever hash the repository has.
  std::string id;
  Extent content;
  /// The command may well have left it alone.
  bool is_bystander = false;
};

struct Setting {
  std::string key;
  std::string value;
};

struct Ref {
  /// An object's id, the name of the branch that HEAD is on, or "".
  std::string value;
  std::vector<Setting> settings;
  bool is_bystander = false;
};

struct Omission {
  std::string reason;
  bool is_bystander = false;
};

/// What concerns one checkout.
struct Part {
  git::GitFolder checkout;
  /// It is a linked work tree that was removed, so `git_files` has all of its git folder.
  bool is_whole = false;
  std::map<std::string, Entry> files;
  std::map<std::string, Entry> git_files;
  std::map<std::string, Staging> index;
  std::map<std::string, Ref> refs;
  /// All that there were, and the ids of those that the command could drop.
  Stashes stashes;
  Words stash_ids;
  Extent pack;
  std::map<std::string, Omission> skipped;
};

Result<std::vector<Part>> read_manifest(std::string_view manifest);
Result<std::vector<Part>> read_snapshot(const Path& folder);

/// Adds the part's copies to the store, and its objects to the repository.
Result<CommandChanges> import_part(const Part& part, const Path& folder, Store& store,
                                   Repository& repository);

}  // namespace hubward::undo::local::v1
