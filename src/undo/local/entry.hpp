// The state of a checkout is a set of entries: one for each file, ref, setting and so on. Values
// are text, so that all kinds of entry are stored and compared alike. "" means that there is none.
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
#include "undo/local/fields.hpp"

namespace hubward::undo::local {

/// The numbers are stored.
enum class Area : std::uint8_t {
  file = 0,           ///< A `File`, by its path from the top of the work tree.
  index = 1,          ///< A `Staging`, likewise.
  head = 2,           ///< A ref's value: an object id, or `ref: ` and a name.
  ref = 3,            ///< Branches, tags and other local refs.
  remote_ref = 4,     ///< Those below `refs/remotes/`.
  operation_ref = 5,  ///< Such as CHERRY_PICK_HEAD.
  git_file = 6,       ///< A `File`, by its path from git's folder.
  setting = 7,        ///< A `File` that holds the values of one key of the repository's settings.
  stashes = 8,        ///< A `File` that holds all `Stashes`.
};

struct Key {
  Area area = Area::file;
  std::string name;

  auto operator<=>(const Key&) const = default;
};

inline Key head_key() { return {Area::head, "HEAD"}; }
inline constexpr std::string_view symbolic_prefix = "ref: ";

using Words = std::vector<std::string>;
/// The entries of one area, by name.
using Values = std::map<std::string, std::string, std::less<>>;

struct Change {
  std::string before;
  /// It is empty if that is not known.
  std::optional<std::string> after;
};

using Changes = std::map<Key, Change>;

struct File {
  /// The letters are stored.
  enum class Kind : char {
    absent = '-',
    regular = 'f',
    link = 'l',
    folder = 'd',
    /// It is as git writes it from the index. Only the snapshots of version 1 have this kind.
    from_index = 'i',
    // The checkpoint holds nothing of the rest, nor of what lies below them.
    too_large = 'o',
    unreadable = 'u',
    rebuildable = 'r',
    checkout = 'c',  ///< It has checkpoints of its own.
  };

  Kind kind = Kind::absent;
  std::uint32_t mode = 0;
  /// The id that git would give the content. For one that is too large, its size and time.
  std::string id;

  static File from(std::string_view value);
  [[nodiscard]] std::string value() const;

  [[nodiscard]] bool has_content() const { return kind == Kind::regular || kind == Kind::link; }
  /// The id of a folder that is too large starts with a slash.
  [[nodiscard]] bool is_large_folder() const {
    return kind == Kind::too_large && id.starts_with('/');
  }
  [[nodiscard]] bool is_missed() const {
    return kind == Kind::too_large || kind == Kind::unreadable;
  }
  [[nodiscard]] bool is_left_out() const {
    return is_missed() || kind == Kind::rebuildable || kind == Kind::checkout;
  }

  bool operator==(const File&) const = default;
};

void transfer(auto& fields, Is<File> auto& file) { fields(file.kind, file.mode, file.id); }

/// What the index has for one path.
struct Staging {
  /// Each is "MODE ID STAGE". There are several in a conflict.
  Words stages;
  bool is_only_intended = false;
  bool is_assumed_unchanged = false;
  bool is_skipped = false;

  static Staging from(std::string_view value);
  [[nodiscard]] std::string value() const;

  /// The ids of its blobs. A submodule has none.
  [[nodiscard]] Words blobs() const;
  /// "" unless it has exactly one.
  [[nodiscard]] std::string blob() const;
};

void transfer(auto& fields, Is<Staging> auto& staging) {
  fields(staging.stages, staging.is_only_intended, staging.is_assumed_unchanged,
         staging.is_skipped);
}

struct Stash {
  std::string id;
  /// As git prints it raw.
  std::string date;
  std::string message;

  bool operator==(const Stash&) const = default;
};

void transfer(auto& fields, Is<Stash> auto& stash) { fields(stash.id, stash.date, stash.message); }

/// Newest first.
using Stashes = std::vector<Stash>;

/// Whether the values of this area are of the type `File`.
bool holds_files(Area area);
/// Whether it is only kept to rebuild a lost repository or remote. A change to it is not undone.
bool is_supporting(const Key& key);
/// Whether it is part of an unfinished merge, rebase, cherry-pick, revert or `am`.
bool is_of_operation(const Key& key);

/// The files and folders in git's folder, and the refs, that such an operation has.
inline constexpr std::string_view operation_files =
    "MERGE_HEAD MERGE_MSG MERGE_MODE MERGE_RR SQUASH_MSG rebase-merge rebase-apply sequencer";
inline constexpr std::string_view operation_refs =
    "CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD MERGE_AUTOSTASH AUTO_MERGE ORIG_HEAD";
/// Whether this entry alone shows that there is one. The others may be left from an earlier one.
bool shows_operation(const Key& key);

/// Whether an undo can do without this ref, if its object is gone.
bool is_optional_ref(const Key& key);

/// Whether the file in git's folder has the ids of commits that an operation needs, one on each
/// line.
bool names_commits(std::string_view git_file);

std::string path_in(std::string_view folder, std::string_view name);
/// Whether `path` is `folder` or lies below it. Every path lies below "".
bool lies_in(std::string_view path, std::string_view folder);

}  // namespace hubward::undo::local
