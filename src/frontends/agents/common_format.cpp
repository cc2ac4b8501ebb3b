#include "frontends/agents/common_format.hpp"

#include "base/word_list.hpp"

namespace hubward::agents {

HookEvent read_common_input(const Input& input, const EventNames& events) {
  HookEvent event{.name = std::string(input.text("hook_event_name")),
                  .tool = std::string(input.text("tool_name")),
                  .conversation = std::string(input.text("session_id")),
                  .directory = input.text("cwd")};
  // An event without a name is treated as coming before the call, which can still be stopped.
  if (event.name.empty()) {
    event.name = events.before.substr(0, events.before.find(' '));
    if (!input.has("tool_input")) event.missing_field = "hook_event_name";
  }
  if (is_among(event.name, events.before)) event.phase = HookPhase::before;
  if (is_among(event.name, events.after_success)) event.phase = HookPhase::after_success;
  if (is_among(event.name, events.after_failure)) event.phase = HookPhase::after_failure;
  if (event.tool.empty()) event.missing_field = "tool_name";
  return event;
}

Json write_common_output(const HookEvent& event, const HookResponse& response) {
  Json output;
  if (response.refuses() || !response.context.empty()) {
    Json& specific = output["hookSpecificOutput"];
    specific["hookEventName"] = event.name;
    if (response.refuses()) specific.update(permission_decision(response));
    if (!response.context.empty()) specific["additionalContext"] = response.context;
  }
  if (!response.notice.empty()) output["systemMessage"] = response.notice;
  return output;
}

Json permission_decision(const HookResponse& response) {
  const bool asks = response.kind == HookResponse::Kind::ask;
  return {{"permissionDecision", asks ? "ask" : "deny"},
          {"permissionDecisionReason", asks ? response.user_reason : response.agent_reason}};
}

}  // namespace hubward::agents
