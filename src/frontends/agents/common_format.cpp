#include "frontends/agents/common_format.hpp"

#include "base/word_list.hpp"

namespace hubward::agents {

HookEvent read_common_input(const Input& input, const EventNames& events) {
  HookEvent call{.event = std::string(input.text("hook_event_name")),
                 .tool = std::string(input.text("tool_name")),
                 .conversation = std::string(input.text("session_id")),
                 .directory = input.text("cwd")};
  // An event without a name is treated as coming before the call, which can still be stopped.
  if (call.event.empty()) {
    call.event = events.before.substr(0, events.before.find(' '));
    if (!input.has("tool_input")) call.lacks = "hook_event_name";
  }
  if (is_among(call.event, events.before)) call.moment = HookPhase::before;
  if (is_among(call.event, events.after_success)) call.moment = HookPhase::after_success;
  if (is_among(call.event, events.after_failure)) call.moment = HookPhase::after_failure;
  if (call.tool.empty()) call.lacks = "tool_name";
  return call;
}

Json write_common_output(const HookEvent& call, const HookResponse& answer) {
  Json output;
  if (answer.refuses() || !answer.context.empty()) {
    Json& specific = output["hookSpecificOutput"];
    specific["hookEventName"] = call.event;
    if (answer.refuses()) specific.update(permission_decision(answer));
    if (!answer.context.empty()) specific["additionalContext"] = answer.context;
  }
  if (!answer.notice.empty()) output["systemMessage"] = answer.notice;
  return output;
}

Json permission_decision(const HookResponse& answer) {
  const bool asks = answer.kind == HookResponse::Kind::ask;
  return {{"permissionDecision", asks ? "ask" : "deny"},
          {"permissionDecisionReason", asks ? answer.user_reason : answer.agent_reason}};
}

}  // namespace hubward::agents
