// The commands that have run in one checkout, each with the checkpoints before and after it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/database.hpp"
#include "undo/journal/journal.hpp"
#include "undo/local/entry.hpp"

namespace hubward::undo::local {

/// Checkpoints count up from 1. There is a new one only if something has changed.
using Checkpoint = std::int64_t;

struct RecordedCommand {
  std::string id;
  std::int64_t microseconds = 0;
  enforce::Caller caller;
  /// Redacted.
  std::string subject;
  /// For an undo: the command that it takes back, in whole or in part.
  std::string undoes;
  bool is_partial_undo = false;
  bool is_undone = false;
  /// It may go on after its call has ended.
  bool runs_in_background = false;
  /// It may have changed files that its text does not name.
  bool is_open_ended = false;
  /// The large files and folders that were saved for its sake.
  Words forced;
  Checkpoint start = 0;
  /// It is 0 if nobody has reported the end.
  Checkpoint end = 0;

  static RecordedCommand from(const JournalEntry& journal_entry);
  [[nodiscard]] JournalEntry as_journal_entry(const Path& place) const;
};

void transfer(auto& fields, Is<RecordedCommand> auto& command) {
  fields(command.id, command.microseconds, command.caller.id, command.caller.name,
         command.caller.process, command.subject, command.undoes, command.is_partial_undo,
         command.is_undone, command.runs_in_background, command.is_open_ended, command.forced,
         command.start, command.end);
}

using RecordedCommands = std::vector<RecordedCommand>;

/// A command is pending until something changes. Pending ones are in a small file, so that a
/// command which changes nothing never writes to the database.
class CommandLog {
 public:
  CommandLog(store::Database& database, Path pending_file)
      : database_(database), pending_file_(std::move(pending_file)) {}

  Result<> add_pending(RecordedCommand command);
  /// Call it in the transaction that changes the state of the checkpoint `latest`.
  Result<> keep_pending(Checkpoint latest);

  /// Oldest first, without the pending ones.
  Result<RecordedCommands> list();
  /// It may be pending.
  Result<std::optional<RecordedCommand>> find(std::string_view id);
  /// Those whose ids start so, pending or not.
  Result<RecordedCommands> starting_with(std::string_view start);
  Result<> update(const RecordedCommand& command);
  Result<> remove(std::string_view id);

  /// Whether a change from now on may be the work of a command whose end nobody has reported.
  Result<bool> has_unreported(Checkpoint latest);
  /// Whether an undo has begun since that time, in seconds since 1970, and has not ended.
  Result<bool> has_unfinished_undo(std::int64_t since);

 private:
  [[nodiscard]] RecordedCommands pending() const;

  store::Database& database_;
  Path pending_file_;
};

/// The last checkpoint whose changes may be the work of `command`, which is one of `all`.
Checkpoint last_checkpoint_of(const RecordedCommand& command, const RecordedCommands& all,
                              Checkpoint latest);

}  // namespace hubward::undo::local
