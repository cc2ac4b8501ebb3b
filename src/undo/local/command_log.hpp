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

/// Checkpoints are numbered from 1. A new one is created only if something has changed.
using Checkpoint = std::int64_t;

struct RecordedCommand {
  std::string id;
  std::int64_t microseconds = 0;
  enforce::Caller caller;
  /// The subject is redacted.
  std::string subject;
  /// An undo has the id of the command that it fully or partly reverses here.
  std::string undoes;
  bool is_partial_undo = false;
  bool is_undone = false;
  /// The command may keep running after the agent's call has returned.
  bool runs_in_background = false;
  /// The command may have changed files that its text does not name.
  bool is_open_ended = false;
  /// These large files and folders were saved because of this command.
  Strings forced;
  Checkpoint start = 0;
  /// The end is 0 if the agent has not reported it.
  Checkpoint end = 0;

  static RecordedCommand from(const JournalEntry& entry);
  [[nodiscard]] JournalEntry as_journal_entry(const Path& location) const;
};

void transfer(auto& fields, Is<RecordedCommand> auto& command) {
  fields(command.id, command.microseconds, command.caller.id, command.caller.name,
         command.caller.process, command.subject, command.undoes, command.is_partial_undo,
         command.is_undone, command.runs_in_background, command.is_open_ended, command.forced,
         command.start, command.end);
}

using RecordedCommands = std::vector<RecordedCommand>;

/// A command is pending until something changes. Pending commands live in a small file, so that a
/// command that changes nothing never writes to the database.
class CommandLog {
 public:
  CommandLog(store::Database& database, Path pending_file)
      : database_(database), pending_file_(std::move(pending_file)) {}

  Result<> add_pending(RecordedCommand command);
  /// Call this in the transaction that changes the state of the checkpoint `latest`.
  Result<> persist_pending(Checkpoint latest);

  /// Returns the commands oldest first, without the pending ones.
  Result<RecordedCommands> list();
  /// Also finds a pending command.
  Result<std::optional<RecordedCommand>> find(std::string_view id);
  /// Matches on the id, and includes pending commands.
  Result<RecordedCommands> find_by_prefix(std::string_view start);
  Result<> update(const RecordedCommand& command);
  Result<> remove(std::string_view id);

  /// Returns whether a later change may come from a command whose end was not reported.
  Result<bool> has_unreported(Checkpoint latest);
  /// Returns whether an undo began after `since`, in Unix seconds, and has not ended.
  Result<bool> has_unfinished_undo(std::int64_t since);

 private:
  [[nodiscard]] RecordedCommands pending() const;

  store::Database& database_;
  Path pending_file_;
};

/// Returns the last checkpoint whose changes may come from `command`, which is one of `all`.
Checkpoint last_checkpoint_of(const RecordedCommand& command, const RecordedCommands& all,
                              Checkpoint latest);

}  // namespace hubward::undo::local
