#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enforce/policy/action.hpp"

namespace hubward::policy {

/// From mildest to sternest.
enum class Decision : std::uint8_t { allow, nudge, ask, deny };

/// Buckler's names for the moments at which rules apply.
enum class Trigger : std::uint8_t {
  pre_shell_tool,
  pre_shell_exec,
  post_tool_success,
  post_tool_failure,
  unknown_harness_event,
};

struct Nudge {
  std::string rule;
  std::string text;
};

struct Verdict {
  Decision decision = Decision::allow;
  /// The rule that decided, and its pack; "" for a plain allow.
  std::string rule;
  std::string pack;
  /// For an ask or a deny, each whole: the rule, the offending words and a way forward.
  std::string user_message;
  std::string agent_message;
  /// Every nudge that applies, each rule once.
  std::vector<Nudge> nudges;
  std::optional<Action> cause;
  /// The rules that the bypass lifted or softened.
  std::vector<std::string> bypassed;
};

}  // namespace hubward::policy
