// The hook format that Claude Code began, and that other hosts follow with names of their own.
#pragma once

#include <string_view>

#include "base/json.hpp"
#include "frontends/agents/hook_event.hpp"

namespace hubward::agents {

/// Each is a list of names, with spaces between them.
struct EventNames {
  std::string_view before = "PreToolUse";
  std::string_view after_success = "PostToolUse";
  std::string_view after_failure = "PostToolUseFailure";
};

/// Reads the event, the tool's name, the conversation and the directory.
HookEvent read_common_input(const Input& input, const EventNames& events = {});

/// `hookSpecificOutput` and `systemMessage`, with no key that has nothing to say.
Json write_common_output(const HookEvent& call, const HookResponse& answer);

/// The two members that carry an ask or a deny.
Json permission_decision(const HookResponse& answer);

}  // namespace hubward::agents
