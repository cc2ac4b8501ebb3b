// Lists the commands that changed a checkout, and undoes them.
#pragma once

#include <string>
#include <vector>

#include "undo/journal/journal.hpp"
#include "undo/journal/preview.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

struct UndoOptions {
  /// Only these absolute paths are restored. If there are none, the whole command is undone.
  std::vector<Path> paths;
  /// The saved state overwrites later changes.
  bool overwrites = false;
  /// A preview assumes that later commands are undone first, so it ignores the current state.
  bool follows_other_undos = false;
  /// A preview includes about this many lines of the diff.
  std::size_t diff_lines = 0;
};

class LocalUndo {
 public:
  /// `journal` supplies the commands that belong to version 1 snapshots.
  LocalUndo(StoreFolder& stores, const Journal& journal, Notify warn)
      : stores_(stores), journal_(journal), warn_(std::move(warn)) {}

  /// Returns the commands in no order, including undone ones. Removes nothing from the stores.
  std::vector<JournalEntry> list(const Deadline& deadline);
  /// Matches on the id. Unlike `list`, this is fast and also finds a command that changed nothing.
  std::vector<JournalEntry> find(std::string_view prefix, const Deadline& deadline);

  Result<Preview> preview(const JournalEntry& entry, const UndoOptions& options,
                          const Deadline& deadline);
  /// Plans again, and does nothing if there is a conflict now. Otherwise the undo is recorded as
  /// the command `new_entry`, which can be undone in turn.
  Result<Preview> undo_entry(const JournalEntry& entry, const UndoOptions& options,
                             const JournalEntry& new_entry, const Deadline& deadline);

 private:
  std::vector<JournalEntry> collect(const std::function<Result<RecordedCommands>(Store&)>& select,
                                    std::string_view prefix, const Deadline& deadline);
  [[nodiscard]] std::vector<JournalEntry> snapshots(std::string_view prefix) const;
  Result<> mark_as_undone(std::string id, const Deadline& deadline);

  StoreFolder& stores_;
  const Journal& journal_;
  Notify warn_;
};

}  // namespace hubward::undo::local
