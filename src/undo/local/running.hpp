// The commands whose end an agent may still report. The hook that gets the report may run in
// another folder, and after a command that only reads it must not have to open any store.
#pragma once

#include <optional>
#include <string>

#include "undo/local/entry.hpp"

namespace hubward::undo::local {

struct RunningCommand {
  /// It is the same in the agent's calls before and after the command.
  std::string key;
  std::string id;
  /// The names of the stores that have it.
  Words stores;
  /// Whether the audit log has a line for it.
  bool is_logged = false;
};

void transfer(auto& fields, Is<RunningCommand> auto& command) {
  fields(command.key, command.id, command.stores, command.is_logged);
}

/// It replaces one with the same key. The oldest go once there are many.
Result<> add_running(const Path& file, RunningCommand command);
std::optional<RunningCommand> take_running(const Path& file, std::string_view key);

}  // namespace hubward::undo::local
