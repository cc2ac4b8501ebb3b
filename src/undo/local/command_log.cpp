#include "undo/local/command_log.hpp"

#include <algorithm>

namespace hubward::undo::local {
namespace {

/// Only concurrent commands need more than one pending entry.
constexpr std::size_t max_pending = 8;

}  // namespace

RecordedCommand RecordedCommand::from(const JournalEntry& entry) {
  return {.id = entry.id,
          .microseconds =
              std::chrono::floor<std::chrono::microseconds>(entry.time).time_since_epoch().count(),
          .caller = entry.caller,
          .subject = replace_all(entry.subject, {"\0", 1}, " "),
          .undoes = entry.undoes};
}

JournalEntry RecordedCommand::as_journal_entry(const Path& location) const {
  return {.id = id,
          .time = std::chrono::system_clock::time_point(std::chrono::microseconds(microseconds)),
          .caller = caller,
          .subject = subject,
          .location = location,
          .undoes = undoes,
          .is_undone = is_undone};
}

RecordedCommands CommandLog::pending() const {
  return deserialized<RecordedCommands>(read_file(pending_file_, 64_MiB).value_or(""))
      .value_or(RecordedCommands());
}

Result<> CommandLog::add_pending(RecordedCommand command) {
  RecordedCommands commands = pending();
  std::erase_if(commands, [&](const RecordedCommand& one) { return one.start != command.start; });
  if (commands.size() >= max_pending) commands.erase(commands.begin());
  commands.push_back(std::move(command));
  return overwrite_file(pending_file_, serialized(commands));
}

Result<> CommandLog::persist_pending(Checkpoint latest) {
  for (const RecordedCommand& command : pending()) {
    if (command.start != latest) continue;
    TRY(database_.query("INSERT OR IGNORE INTO commands (id, record) VALUES (?, ?)",
                        {command.id, serialized(command)}));
  }
  return {};
}

Result<RecordedCommands> CommandLog::list() {
  RecordedCommands commands;
  for (const std::string& record :
       TRY(database_.query("SELECT record FROM commands ORDER BY number"))) {
    commands.push_back(TRY(deserialized<RecordedCommand>(record)));
  }
  return commands;
}

Result<RecordedCommands> CommandLog::find_by_prefix(std::string_view start) {
  RecordedCommands commands;
  for (const std::string& record : TRY(database_.query(
           "SELECT record FROM commands WHERE id >= ?1 AND id < ?1 || 'g'", {start}))) {
    commands.push_back(TRY(deserialized<RecordedCommand>(record)));
  }
  for (RecordedCommand& command : pending()) {
    if (command.id.starts_with(start) &&
        std::ranges::count(commands, command.id, &RecordedCommand::id) == 0) {
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

Result<std::optional<RecordedCommand>> CommandLog::find(std::string_view id) {
  RecordedCommands commands = TRY(find_by_prefix(id));
  return commands.empty() ? std::nullopt : std::optional(std::move(commands.front()));
}

Result<> CommandLog::update(const RecordedCommand& command) {
  TRY(
      database_.query("INSERT INTO commands (id, record) VALUES (?1, ?2) ON CONFLICT (id) DO "
                      "UPDATE SET record = ?2",
                      {command.id, serialized(command)}));
  return {};
}

Result<> CommandLog::remove(std::string_view id) {
  TRY(database_.query("DELETE FROM commands WHERE id = ?", {id}));
  RecordedCommands commands = pending();
  if (std::erase_if(commands, [id](const RecordedCommand& one) { return one.id == id; }) == 0) {
    return {};
  }
  return overwrite_file(pending_file_, serialized(commands));
}

Result<bool> CommandLog::has_unreported(Checkpoint latest) {
  const RecordedCommands commands = TRY(list());
  return std::ranges::count(pending(), latest, &RecordedCommand::start) > 0 ||
         (!commands.empty() && commands.back().end == 0) ||
         std::ranges::any_of(commands, &RecordedCommand::runs_in_background);
}

Result<bool> CommandLog::has_unfinished_undo(std::int64_t since) {
  return std::ranges::any_of(TRY(list()), [since](const RecordedCommand& one) {
    return !one.undoes.empty() && one.end == 0 && one.microseconds / 1'000'000 >= since;
  });
}

Checkpoint last_checkpoint_of(const RecordedCommand& command, const RecordedCommands& all,
                              Checkpoint latest) {
  if (command.end != 0) return command.end;
  const auto found = std::ranges::find(all, command.id, &RecordedCommand::id);
  const bool is_last = found == all.end() || found + 1 == all.end();
  return command.runs_in_background || is_last ? latest : (found + 1)->start;
}

}  // namespace hubward::undo::local
