// A client has another process run a command in its place. It sends its arguments and its standard
// streams over a socket, and gets the exit code.
#pragma once

#include <array>
#include <stop_token>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/packet_socket.hpp"

namespace hubward::forwarding {

using Streams = std::array<int, 3>;
inline constexpr Streams own_streams = {0, 1, 2};

struct ForwardedCommand {
  std::vector<std::string> arguments;
  Path directory;
  Environment environment;
};

Result<> send_command(int socket, const ForwardedCommand& command,
                      const Streams& streams = own_streams);

/// Returns the exit code. The server ends the command if `deadline` passes.
Result<int> forward(const Path& socket, const ForwardedCommand& command,
                    const Streams& streams = own_streams, const Deadline* deadline = nullptr);

struct ReceivedCommand : ForwardedCommand {
  /// Reads the command from a client that has just connected.
  static Result<ReceivedCommand> from(int client);

  [[nodiscard]] Streams streams() const { return {files[0].get(), files[1].get(), files[2].get()}; }

  std::vector<Descriptor> files;
  /// The client closes this socket if it stops waiting.
  int client = -1;
};

void answer(int client, const Result<int>& exit_code);

using Handler = std::function<Result<int>(const ReceivedCommand&)>;

/// Runs `handler` on a thread for each client, until `shutdown` is requested.
void serve(const Descriptor& listener, const Handler& handler, const std::stop_token& shutdown);

}  // namespace hubward::forwarding
