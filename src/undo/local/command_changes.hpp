// What one command has changed in one checkout, as far as that is known.
#pragma once

#include <string>

#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct CommandChanges {
  /// Where `after` is not known, the change may be somebody else's.
  Changes changes;
  /// Whether the end of the command was reported.
  bool has_end = false;
  /// The value of HEAD after the command or, with no end, before it.
  std::string head;
  /// The commit that was checked out before the command, and the refs.
  std::string old_commit;
  Values old_refs;
  /// The files and folders that were too large to save, or unreadable, and that it may have
  /// changed.
  Values missed;
  /// Whether a merge, a rebase or the like was unfinished before the command.
  bool was_in_operation = false;
  /// The command is known to move HEAD, although its end is not.
  bool moves_head = false;

  /// Of a command that the store has recorded.
  static Result<CommandChanges> of(const RecordedCommand& command, Store& store);

  /// Whether the command has destroyed the repository, or the linked work tree.
  [[nodiscard]] bool has_lost_repository() const;
  /// The files to save however large they are, before they are compared or replaced.
  [[nodiscard]] Words paths() const;
  /// Leaves only the files and the index's entries that lie at these paths.
  void narrow_to(const Words& chosen);
};

/// Whether `path` lies below one of the entries of `left_out`.
bool is_hidden(std::string_view path, const Values& left_out);

}  // namespace hubward::undo::local
