// Within `hubward run`, a command that needs the token is run by the process outside instead. The
// client sends its arguments and its standard streams over this socket, and gets the exit code.
#pragma once

#include <stop_token>

#include "base/process.hpp"

namespace hubward::run_session {

struct ForwardedCommand {
  std::vector<std::string> arguments;
  Path directory;
  /// These are the client's variables for hubward's settings.
  Environment settings;
};

Result<int> forward_command(const Path& socket, const ForwardedCommand& command);

class CommandSocket {
 public:
  /// Checks a client's command, and returns what to run for it.
  using Admit = std::function<Result<Command>(const ForwardedCommand&)>;

  static Result<CommandSocket> listen(const Path& path);

  /// Serves until `shutdown` is requested, which also ends the commands that still run.
  void serve(const Admit& admit, const std::stop_token& shutdown) const;

 private:
  Descriptor listener_;
};

}  // namespace hubward::run_session
