// The state of a checkout is a set of entries: one for each file, ref, setting and so on. Values
// are strings, so that all entries are stored and compared alike. "" means that there is no entry.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "base/relative_path.hpp"
#include "undo/local/serialization.hpp"

namespace hubward::undo::local {

/// An area is a kind of entry. The numbers are stored on disk.
enum class Area : std::uint8_t {
  file = 0,           ///< A `File`, keyed by its path in the work tree.
  index = 1,          ///< An `IndexEntry`, keyed by its path in the work tree.
  head = 2,           ///< A ref's value: an object id, or `ref: ` and a name.
  ref = 3,            ///< Branches, tags and other local refs.
  remote_ref = 4,     ///< Refs below `refs/remotes/`.
  operation_ref = 5,  ///< Refs such as CHERRY_PICK_HEAD.
  git_file = 6,       ///< A `File`, keyed by its path in git's folder.
  setting = 7,        ///< A `File` with the values of one key of the repository's config.
  stashes = 8,        ///< A `File` that holds all `Stashes`.
};

struct Key {
  Area area = Area::file;
  std::string name;

  auto operator<=>(const Key&) const = default;
};

inline Key head_key() { return {Area::head, "HEAD"}; }
inline constexpr std::string_view symbolic_prefix = "ref: ";

using Strings = std::vector<std::string>;
/// Maps the names of one area's entries to their values.
using Values = std::map<std::string, std::string, std::less<>>;

struct Change {
  std::string before;
  /// The value after the change may be unknown.
  std::optional<std::string> after;
};

using Changes = std::map<Key, Change>;

struct File {
  /// The letters are stored on disk.
  enum class Kind : char {
    absent = '-',
    regular = 'f',
    link = 'l',
    folder = 'd',
    /// git writes the file from the index. Only version 1 snapshots have this kind.
    from_index = 'i',
    // A checkpoint omits the content of the remaining kinds, and everything below them.
    too_large = 'o',
    unreadable = 'u',
    rebuildable = 'r',
    checkout = 'c',  ///< A nested checkout has its own checkpoints.
  };

  Kind kind = Kind::absent;
  std::uint32_t mode = 0;
  /// The id is git's blob id. A file that is too large has its size and mtime here instead.
  std::string id;

  static File from(std::string_view value);
  [[nodiscard]] std::string value() const;

  [[nodiscard]] bool has_content() const { return kind == Kind::regular || kind == Kind::link; }
  /// The id of a folder that is too large starts with a slash.
  [[nodiscard]] bool is_large_folder() const {
    return kind == Kind::too_large && id.starts_with('/');
  }
  [[nodiscard]] bool is_unsaved() const {
    return kind == Kind::too_large || kind == Kind::unreadable;
  }
  [[nodiscard]] bool is_omitted() const {
    return is_unsaved() || kind == Kind::rebuildable || kind == Kind::checkout;
  }

  bool operator==(const File&) const = default;
};

void transfer(auto& fields, Is<File> auto& file) { fields(file.kind, file.mode, file.id); }

/// The entry of git's index for one path.
struct IndexEntry {
  /// Each stage is "MODE ID STAGE". A conflicted path has several.
  Strings stages;
  bool intent_to_add = false;
  bool is_assumed_unchanged = false;
  bool skip_worktree = false;

  static IndexEntry from(std::string_view value);
  [[nodiscard]] std::string value() const;

  /// Returns the blob ids of all stages. A submodule has none.
  [[nodiscard]] Strings blobs() const;
  /// Returns "" unless the entry has exactly one blob.
  [[nodiscard]] std::string blob() const;
};

void transfer(auto& fields, Is<IndexEntry> auto& entry) {
  fields(entry.stages, entry.intent_to_add, entry.is_assumed_unchanged, entry.skip_worktree);
}

struct Stash {
  std::string id;
  /// The date is in git's raw format.
  std::string date;
  std::string message;

  bool operator==(const Stash&) const = default;
};

void transfer(auto& fields, Is<Stash> auto& stash) { fields(stash.id, stash.date, stash.message); }

/// The newest stash comes first.
using Stashes = std::vector<Stash>;

bool has_stash(const Stashes& list, const Stash& stash);

bool has_file_values(Area area);
/// An auxiliary entry only serves to rebuild a lost repository or remote, and is not undone itself.
bool is_auxiliary(const Key& key);
/// Returns whether the entry belongs to an unfinished merge, rebase, cherry-pick, revert or `am`.
bool is_operation_state(const Key& key);

/// An unfinished operation keeps its state in these paths of git's folder, and in these refs.
inline constexpr std::string_view operation_files =
    "MERGE_HEAD MERGE_MSG MERGE_MODE MERGE_RR SQUASH_MSG rebase-merge rebase-apply sequencer";
inline constexpr std::string_view operation_refs =
    "CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD MERGE_AUTOSTASH AUTO_MERGE ORIG_HEAD";
/// Returns whether the entry proves that an operation is in progress; others may be leftovers.
bool marks_operation(const Key& key);

/// Returns whether an undo may skip this ref if its object is gone.
bool is_optional_ref(const Key& key);

/// Returns whether this file in git's folder lists commits that an operation needs, one per line.
bool lists_commits(std::string_view git_file);

/// Returns whether `path` is `folder` or is below it. Every path is below "".
bool is_under(std::string_view path, std::string_view folder);

}  // namespace hubward::undo::local
