// These are the places through which the processes of one `hubward run` find each other.
#pragma once

#include "base/environment.hpp"
#include "base/files.hpp"

namespace hubward {

/// `hubward run` sets this variable for its program, to the folder that has the session's sockets.
inline constexpr std::string_view session_variable = "HUBWARD_SESSION";
/// With this value, a command runs by itself.
inline constexpr std::string_view no_session = "none";
/// A sandbox has the session's folder here, so it is found even by a process that lacks the
/// variable.
inline constexpr std::string_view sandbox_session_folder = "/run/hubward-sandbox";
/// The hook's server has hubward's state and settings here. It sees the agent's files otherwise.
inline constexpr std::string_view sandbox_private_folder = "/run/hubward-private";

/// The process outside listens here, for the commands that need a credential.
inline constexpr std::string_view outside_socket = "outside";
/// These two exist only with a sandbox. One starts a program within it, and one runs the hook.
inline constexpr std::string_view inside_socket = "inside";
inline constexpr std::string_view hook_socket = "hook";

/// `hubward run` sets this variable for a command that it runs for a sandboxed program, to the
/// session's folder.
inline constexpr std::string_view sandboxed_caller_variable = "HUBWARD_SANDBOXED_CALLER";

inline bool is_in_sandbox() { return is_present(sandbox_session_folder); }

/// Returns "" outside of a session.
inline Path session_folder(const Environment& environment) {
  const std::string_view named = environment.first_of({session_variable});
  if (named == no_session) return {};
  return is_in_sandbox() ? sandbox_session_folder : named;
}

}  // namespace hubward
