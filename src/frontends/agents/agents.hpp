// The agent hosts that hubward knows. Each is declared in a file of its own.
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
  /// As `--host` takes it.
  std::string_view name;
  /// Adds the files through which its hook entries, and the server's, can be changed.
  void (*add_hook_files)(guard::ProtectedPaths& files, const Environment& environment);
  HookEvent (*read)(const Input& input);
  /// What to print; null for nothing.
  Json (*write)(const HookEvent& call, const HookResponse& answer);
  /// It drops context before a call, so the nudges of that moment wait until after it.
  bool nudges_late = false;
  /// This is null for an agent that `hubward setup` does not serve.
  const Installation* installation = nullptr;
};

std::span<const Agent* const> all_agents();

/// Null if there is none of that name.
const Agent* find_agent(std::string_view name);

/// The hook files of every host, since an agent could unhook its neighbour too.
guard::ProtectedPaths protected_files(const Environment& environment);

}  // namespace hubward::agents
