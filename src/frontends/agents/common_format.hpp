// Claude Code introduced this hook format, and other agents follow it with their own names.
#pragma once

#include <string_view>

#include "base/json.hpp"
#include "frontends/agents/hook_event.hpp"

namespace hubward::agents {

/// Each member is a space-separated list of names.
struct EventNames {
  std::string_view before = "PreToolUse";
  std::string_view after_success = "PostToolUse";
  std::string_view after_failure = "PostToolUseFailure";
};

/// Reads the event, the tool's name, the conversation and the directory.
HookEvent read_common_input(const Input& input, const EventNames& events = {});

/// Returns `hookSpecificOutput` and `systemMessage`, leaving out empty members.
Json write_common_output(const HookEvent& event, const HookResponse& response);

/// Returns the two members that carry an ask or a deny.
Json permission_decision(const HookResponse& response);

}  // namespace hubward::agents
