// The state of some paths and refs of a checkout at one moment. Whatever it does not name is none
// of its business, and is left alone when it is restored.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "git/config_file.hpp"

namespace hubward::snapshot {

/// A stretch of the file `contents`, which lies beside the manifest.
struct Extent {
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct Entry {
  enum class Kind : std::uint8_t {
    absent,
    folder,
    file,
    link,
    indexed,  ///< As git would write it from the index, so it needs no copy.
  };

  Kind kind = Kind::absent;
  /// Its permissions; 0 leaves them to git.
  std::uint32_t mode = 0;
  /// The id that git gives such content.
  std::string id;
  Extent content;
  /// The command may well have left it alone, so it is restored only if it is gone.
  bool is_bystander = false;
};

/// By relative path, so a folder comes before what it holds. "" is the root itself.
using Tree = std::map<std::string, Entry>;

/// What the index has for one path.
struct Staging {
  /// Each is "MODE ID STAGE". There are none if it is not tracked, and several in a conflict.
  std::vector<std::string> stages;
  bool is_only_intended = false;
  bool is_assumed_unchanged = false;
  bool is_skipped = false;

  bool operator==(const Staging&) const = default;
};

using Index = std::map<std::string, Staging>;

struct Ref {
  /// An object's id, the name of the branch that HEAD is on, or "" if there is no such ref.
  std::string value;
  /// A branch's own settings, such as its upstream, which go when it is deleted.
  std::vector<git::ConfigEntry> settings;
  bool is_bystander = false;
};

struct Stash {
  std::string id;
  /// As git prints it raw.
  std::string date;
  std::string message;

  bool operator==(const Stash&) const = default;
};

/// Why a path was not saved.
struct Omission {
  std::string reason;
  bool is_bystander = false;
};

/// What concerns one checkout.
struct Part {
  git::GitFolder checkout;
  /// The checkout itself would go, so `git_files` has all of its git folder, the index included.
  bool is_whole = false;
  Tree files;
  /// Below `checkout.own`: the state of a merge or a rebase.
  Tree git_files;
  Index index;
  std::map<std::string, Ref> refs;
  /// All that there are, newest first, and the ids of those that the part is about.
  std::vector<Stash> stashes;
  std::vector<std::string> stash_ids;
  /// The objects that it needs and no other ref keeps, so that `git gc` cannot take them away.
  Extent pack;
  std::map<std::string, Omission> skipped;
};

using Snapshot = std::vector<Part>;

inline Path below(const Path& root, std::string_view path) {
  return path.empty() ? root : root / path;
}

inline std::string_view parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

/// The files in which git keeps an unfinished operation. The first six each show that there is one.
inline constexpr auto operation_files = std::to_array<std::string_view>(
    {"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply", "sequencer",
     "REBASE_HEAD", "MERGE_MSG", "MERGE_MODE", "MERGE_RR", "MERGE_AUTOSTASH", "AUTO_MERGE",
     "SQUASH_MSG", "ORIG_HEAD"});
inline constexpr auto signs_of_an_operation = std::span(operation_files).first<6>();
/// Each names the stash of what was not committed when the operation began.
inline constexpr std::array autostash_files = {"MERGE_AUTOSTASH", "rebase-merge/autostash",
                                               "rebase-apply/autostash"};

}  // namespace hubward::snapshot
