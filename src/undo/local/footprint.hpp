// A footprint is what a command's text reveals about the files that it may change. A checkpoint
// covers a whole checkout whatever the program does, so the footprint only decides where to take
// one, and which files must not be omitted from it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::undo::local {

/// Says what a command is known to do to a file or a checkout.
enum class Loss : std::uint8_t {
  possible,   ///< May overwrite an ignored file, as `git pull` does.
  edit,       ///< Rewrites the file in place.
  removal,    ///< Deletes or replaces everything at the path.
  unnamed,    ///< Deletes refs, stashes, or files that the text does not name.
  changes,    ///< Discards the changes to tracked files.
  untracked,  ///< Deletes the untracked files below the path.
  ignored,    ///< Deletes the untracked and the ignored files below the path.
  history,    ///< Deletes git's objects.
};

/// Says whether a discard affects the checkouts nested inside the one at its path.
enum class Nesting : std::uint8_t { none, also_nested, only_nested };

struct Discard {
  Loss loss = Loss::removal;
  /// The path is absolute.
  Path path;
  Nesting nesting = Nesting::none;
  /// These globs limit the discard to some file names below `path`, and exclude others.
  std::vector<std::string> names;
  std::vector<std::string> excluded;
  /// git may write files from these revisions.
  std::vector<std::string> sources;
  /// The text does not name the file, so it may be any file below `path`.
  bool may_be_any_file = false;
  /// The command only touches ignored files, as `git clean -X` does.
  bool only_ignored = false;

  /// Returns whether the command needs approval if no checkpoint can be taken.
  [[nodiscard]] bool needs_checkpoint() const { return loss > Loss::edit; }

  bool operator==(const Discard&) const = default;
};

struct Footprint {
  /// These are the folders in which the command runs a program that may write, and the paths passed
  /// to such a program. A read-only command has none.
  std::set<Path> paths;
  /// The command names these checkouts with GIT_DIR.
  std::vector<git::GitFolder> checkouts;
  std::vector<Discard> discards;
  /// The command runs a git subcommand that discards work.
  bool discards_with_git = false;
  /// That subcommand runs in a folder that cannot be determined from the text.
  bool has_unknown_folder = false;
  bool runs_in_background = false;
  /// The command may change more than `discards` and `paths` name.
  bool is_open_ended = false;
};

}  // namespace hubward::undo::local
