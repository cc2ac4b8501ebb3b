// Tracks the commands whose end an agent may still report. The list is one file, because the hook
// that gets the report may run in another folder, and must open no store after a read-only command.
#pragma once

#include <optional>
#include <string>

#include "undo/local/entry.hpp"

namespace hubward::undo::local {

struct RunningCommand {
  /// The key is the same in the agent's hook calls before and after the command.
  std::string key;
  std::string id;
  /// The stores with these names have recorded the command.
  Strings stores;
  /// The audit log has a line for the command.
  bool is_logged = false;
};

void transfer(auto& fields, Is<RunningCommand> auto& command) {
  fields(command.key, command.id, command.stores, command.is_logged);
}

/// Replaces a command with the same key, and drops the oldest command when the list is full.
Result<> add_running(const Path& file, RunningCommand command);
std::optional<RunningCommand> take_running(const Path& file, std::string_view key);

}  // namespace hubward::undo::local
