// The known changes that one command made in one checkout.
#pragma once

#include <string>

#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct CommandChanges {
  /// A change whose `after` is unknown may have been made by someone else.
  Changes changes;
  /// The agent reported the end of the command.
  bool has_end = false;
  /// This is the value of HEAD after the command, or before it if no end was reported.
  std::string head;
  /// These are the checked-out commit and the refs from before the command.
  std::string old_commit;
  Values old_refs;
  /// The command may have changed these files and folders, which were too large or unreadable.
  Values unsaved;
  /// A merge, rebase or similar operation was in progress before the command.
  bool was_in_operation = false;
  /// The command is known to move HEAD, even though its end was not reported.
  bool moves_head = false;

  static Result<CommandChanges> of(const RecordedCommand& command, Store& store);

  /// Returns whether the command destroyed the repository or the linked work tree.
  [[nodiscard]] bool has_lost_repository() const;
  [[nodiscard]] bool has_created_repository() const;
  /// Returns the files to save, whatever their size, before they are compared or replaced.
  [[nodiscard]] Strings paths() const;
  /// Keeps only the files and index entries at or below the `chosen` paths.
  void filter_paths(const Strings& chosen);
};

bool has_omitted_parent(std::string_view path, const Values& omitted);

}  // namespace hubward::undo::local
