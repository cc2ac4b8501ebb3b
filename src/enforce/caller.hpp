// Who is asking. On one machine that is the agent's host process, which outlives the servers and
// the hooks that it starts.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ancestry.hpp"

namespace hubward::enforce {

struct Caller {
  /// "" stands for nobody, who has read nothing.
  std::string id;
  /// Such as "codex".
  std::string name;
  std::int64_t process = 0;
  /// The key of the conversation that the process speaks for, where its host names one; or "".
  std::string conversation;

  static Caller of(const Ancestor& host);
  /// One who calls over HTTP. `identity` tells them from all others, and the name need not.
  static Caller remote(std::string_view identity, std::string name);

  [[nodiscard]] const std::string& session_id() const {
    return conversation.empty() ? id : conversation;
  }
  [[nodiscard]] bool is_remote() const;
  /// Such as "codex:4021", or a remote one's name.
  [[nodiscard]] std::string shown() const;
  /// Whether it is one of the agent hosts that hubward knows by name.
  [[nodiscard]] bool is_an_agent() const;
  [[nodiscard]] bool has_ended() const;
};

/// The process that started this one as its server or hook, apart from shells and launchers.
Caller find_host();

/// For a command, which an agent may start through any number of other programs: the nearest
/// ancestor that is an agent or is `known`, and otherwise as `find_host`.
Caller find_host_of_command(const std::function<bool(const Caller&)>& is_known);

/// This process's ancestors, nearest first.
std::vector<Caller> process_ancestors();

/// Whether it is a shell that was given no command, and so does what is typed into it.
bool is_session(const Ancestor& process);

/// Whether `process` only passes on the command `ours`, which is an argv.
bool is_launcher(const Ancestor& process, std::span<const std::string> ours);

}  // namespace hubward::enforce
