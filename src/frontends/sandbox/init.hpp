// The first process of a sandbox starts the program, and opens what only a process inside can. All
// the others end with it. Its standard input is a packet socket to `hubward run`, with these
// messages:
//
//   in:  the ports to listen on, with the listener for `inside_socket`; then the program's command
//   out: "ready" with the descriptors of `InitFile`, and a listener for each port; or an error
//   in:  any text, once the terminal is set up
//   in:  a signal's number, which is negative if it is for the program's whole process group
//   out: the program's status as waitpid gives it, whenever that stops or ends
#pragma once

#include <cstdint>
#include <string_view>

namespace hubward::sandbox {

/// hubward acts as this process under this name, in the session's folder.
inline constexpr std::string_view init_name = "init";
inline constexpr std::string_view ready_message = "ready";

enum InitFile : std::uint8_t {
  /// The master side of the program's terminal.
  terminal_file,
  /// Each packet on this socket names an address family, and is answered with a new TCP socket.
  socket_source_file,
  /// This netlink socket lists the sandbox's listening ports.
  port_list_file,
  mount_namespace_file,
  first_listener_file,
};

[[noreturn]] void run_init();

}  // namespace hubward::sandbox
