// Lists the commands that changed a checkout, and takes them back.
#pragma once

#include <string>
#include <vector>

#include "undo/journal/journal.hpp"
#include "undo/journal/preview.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

/// What the person has chosen.
struct UndoOptions {
  /// Absolute. With none, the whole command is undone.
  std::vector<Path> paths;
  /// The saved state wins over later changes.
  bool overwrites = false;
  /// For a preview: later commands are undone first, so the present state tells nothing.
  bool follows_other_undos = false;
  /// About how much of the diff a preview has.
  std::size_t diff_lines = 0;
};

class LocalUndo {
 public:
  /// The journal has the commands of the snapshots of version 1.
  LocalUndo(StoreFolder& stores, const Journal& journal, Notify warn)
      : stores_(stores), journal_(journal), warn_(std::move(warn)) {}

  /// In no order, and with those that are undone. It removes nothing.
  std::vector<JournalEntry> list(const Deadline& deadline);
  /// Those whose ids start so. It is quicker than `list`, and also finds one that has changed
  /// nothing.
  std::vector<JournalEntry> find(std::string_view start, const Deadline& deadline);

  Result<Preview> preview(const JournalEntry& journal_entry, const UndoOptions& choice,
                          const Deadline& deadline);
  /// Plans again, and does nothing if there is a conflict now. Otherwise it records what it does as
  /// the command `undoing`, which can be undone in turn.
  Result<Preview> undo_entry(const JournalEntry& journal_entry, const UndoOptions& choice,
                             const JournalEntry& undoing, const Deadline& deadline);

 private:
  std::vector<JournalEntry> collect(const std::function<Result<RecordedCommands>(Store&)>& select,
                                    std::string_view start, const Deadline& deadline);
  [[nodiscard]] std::vector<JournalEntry> snapshots(std::string_view start) const;
  [[nodiscard]] bool is_snapshot(const std::string& id) const;
  Result<> mark_as_undone(std::string id, const Deadline& deadline);

  StoreFolder& stores_;
  const Journal& journal_;
  Notify warn_;
};

}  // namespace hubward::undo::local
