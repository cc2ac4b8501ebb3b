#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enforce/policy/action.hpp"
#include "enforce/policy/set.hpp"

namespace hubward::policy {

/// Decisions are ordered from the mildest to the strictest.
enum class Decision : std::uint8_t { allow, nudge, ask, deny };

/// Triggers are the moments at which rules apply. Their names are Buckler's.
enum class Trigger : std::uint8_t {
  pre_shell_tool,
  pre_shell_exec,
  post_tool_success,
  post_tool_failure,
  unknown_harness_event,
};

/// The rules for these triggers apply to anything that is about to happen.
inline constexpr auto before_acting =
    Set<Trigger>::of({Trigger::pre_shell_tool, Trigger::pre_shell_exec});

struct Nudge {
  std::string rule;
  std::string text;
};

struct Verdict {
  Decision decision = Decision::allow;
  /// The deciding rule and its pack are both "" for a plain allow.
  std::string rule;
  std::string pack;
  /// For an ask or a deny, each message stands alone: it gives the rule, the cause and a next step.
  std::string user_message;
  std::string agent_message;
  /// Each rule that nudges is listed once.
  std::vector<Nudge> nudges;
  std::optional<Action> cause;
  /// The bypass lifted or softened these rules.
  std::vector<std::string> bypassed;
};

}  // namespace hubward::policy
