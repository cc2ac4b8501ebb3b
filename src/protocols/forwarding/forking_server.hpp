#pragma once

#include "protocols/forwarding/command_socket.hpp"

namespace hubward::forwarding {

/// Runs `handler` in a process of its own for each client, with the client's streams and directory.
/// That process is forked before the client comes, so the client does not wait for it.
[[noreturn]] void serve_by_forking(const Descriptor& listener, const Handler& handler);

}  // namespace hubward::forwarding
