#include "undo/local/running.hpp"

#include <algorithm>
#include <functional>

#include <fcntl.h>

namespace hubward::undo::local {
namespace {

using RunningCommands = std::vector<RunningCommand>;

/// `edit` returns whether it has changed the list.
Result<> edit_running(const Path& file, int flags,
                      const std::function<bool(RunningCommands&)>& edit) {
  const Descriptor locked =
      TRY(lock(TRY(open_file(file, flags)), LockMode::exclusive, Deadline(Duration(500))));
  RunningCommands commands =
      deserialized<RunningCommands>(TRY(read_all(locked.get(), 16_MiB, file.native())))
          .value_or(RunningCommands());
  return edit(commands) ? overwrite_file(file, serialized(commands)) : Result<>();
}

}  // namespace

Result<> add_running(const Path& file, RunningCommand command) {
  constexpr std::size_t max_running = 64;
  return edit_running(file, O_RDONLY | O_CREAT, [&](RunningCommands& commands) {
    std::erase_if(commands, [&](const RunningCommand& one) { return one.key == command.key; });
    if (commands.size() >= max_running) commands.erase(commands.begin());
    commands.push_back(std::move(command));
    return true;
  });
}

std::optional<RunningCommand> take_running(const Path& file, std::string_view key) {
  std::optional<RunningCommand> taken;
  std::ignore = edit_running(file, O_RDONLY, [&](RunningCommands& commands) {
    const auto found = std::ranges::find(commands, key, &RunningCommand::key);
    if (found == commands.end()) return false;
    taken = std::move(*found);
    commands.erase(found);
    return true;
  });
  return taken;
}

}  // namespace hubward::undo::local
