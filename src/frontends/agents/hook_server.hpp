// A sandboxed agent's hook and gh wrapper are clients of a server in a second sandbox. That one has
// the agent's files, read-only, and hubward's state. It starts no program of its own: git runs in
// the agent's sandbox, since the agent's settings can make git run anything.
#pragma once

#include "base/session_paths.hpp"
#include "frontends/hook/guard.hpp"
#include "protocols/forwarding/command_socket.hpp"

namespace hubward::agents {

/// The hook's program serves under this name. The arguments are the listener's descriptor, the
/// caller's id, name and process, and the shared folders.
inline constexpr std::string_view hook_server_name = "hook-server";
/// These folders are in `sandbox_private_folder`.
inline constexpr std::string_view private_state = "state";
inline constexpr std::string_view private_config = "settings/user";
inline constexpr std::string_view private_system_config = "settings/system";

/// Runs the hook, with the arguments that follow its name, and returns its exit code.
using RunHook = std::function<int(std::span<const std::string> arguments, const guard::Sandbox&)>;

[[noreturn]] void serve_hooks(std::span<const std::string> arguments, const RunHook& run_hook);

/// The server's PATH has the hook's program as `git`, and this is what it does under that name.
Result<int> run_git_in_sandbox(std::vector<std::string> argv);

}  // namespace hubward::agents
