// Each agent that hubward supports is declared in a file of its own.
#pragma once

#include <span>
#include <string_view>

#include "base/environment.hpp"
#include "base/json.hpp"
#include "classify/shell/input.hpp"
#include "frontends/agents/hook_event.hpp"
#include "frontends/agents/input.hpp"
#include "frontends/agents/installation.hpp"

namespace hubward::agents {

struct Agent {
  /// The name is the value that `--host` takes.
  std::string_view name;
  /// Adds the files through which the agent's hook and server entries can be changed.
  void (*add_hook_files)(guard::ProtectedPaths& files, const Environment& environment);
  HookEvent (*read)(const Input& input);
  /// Returns what to print, or null for nothing.
  Json (*write)(const HookEvent& event, const HookResponse& response);
  /// The agent ignores context given before a call, so those nudges wait until after it.
  bool defers_nudges = false;
  /// The installation is null for an agent that `hubward setup` does not support.
  const Installation* installation = nullptr;
};

std::span<const Agent* const> all_agents();

/// Returns null if no agent has that name.
const Agent* find_agent(std::string_view name);

/// Returns the hook files of every agent, since one agent could disable another's hook too.
guard::ProtectedPaths protected_files(const Environment& environment);

}  // namespace hubward::agents
