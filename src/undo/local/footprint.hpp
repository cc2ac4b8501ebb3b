// What a command's text tells of the files that it may change. A checkpoint covers a whole
// checkout, whatever the program does there, so this only says where to take one, and what is too
// important to leave out of it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::undo::local {

/// What a command is known to do to a file or a checkout.
enum class Loss : std::uint8_t {
  possible,   ///< It may overwrite an ignored file, as `git pull` does.
  edit,       ///< It rewrites the file in place.
  removal,    ///< It deletes or replaces all that is at the path.
  unnamed,    ///< It deletes refs, stashes, or files that the text does not name.
  changes,    ///< It discards the changes to tracked files.
  untracked,  ///< It deletes the untracked files below the path.
  ignored,    ///< It deletes the ignored ones too.
  history,    ///< It deletes git's objects.
};

/// Which of the checkouts inside the one at the path it concerns.
enum class Nesting : std::uint8_t { none, also_nested, only_nested };

struct Discard {
  Loss loss = Loss::removal;
  /// Absolute.
  Path path;
  Nesting nesting = Nesting::none;
  /// Globs for the names of the files below `path` that it is limited to, and that it spares.
  std::vector<std::string> names;
  std::vector<std::string> spared;
  /// The revisions from which git may write files.
  std::vector<std::string> sources;
  /// It may be any file below `path`, since the text does not name it.
  bool is_of_any_file = false;
  /// It spares what git does not ignore, as `git clean -X` does.
  bool is_only_of_ignored = false;

  /// Whether it has to wait for approval if there is no checkpoint at all.
  [[nodiscard]] bool needs_checkpoint() const { return loss > Loss::edit; }

  bool operator==(const Discard&) const = default;
};

struct Footprint {
  /// The folders in which it runs a program that may write, and the paths that such a program is
  /// given. There are none if it only reads.
  std::set<Path> places;
  /// Those that it names by GIT_DIR.
  std::vector<git::GitFolder> checkouts;
  std::vector<Discard> discards;
  /// It runs a command of git's that discards work.
  bool discards_with_git = false;
  /// It does so in a folder that the text does not spell out.
  bool has_unknown_place = false;
  bool runs_in_background = false;
  /// It may change more than `discards` and `places` name.
  bool is_open_ended = false;
};

}  // namespace hubward::undo::local
