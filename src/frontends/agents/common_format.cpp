#include "frontends/agents/common_format.hpp"

#include "base/word_list.hpp"

namespace hubward::hosts {

Call read_common_input(const Input& input, const EventNames& events) {
  Call call{.event = std::string(input.text("hook_event_name")),
            .tool = std::string(input.text("tool_name")),
            .conversation = std::string(input.text("session_id")),
            .directory = input.text("cwd")};
  // A call that does not say when it is could still be stopped.
  if (call.event.empty()) {
    call.event = events.before.substr(0, events.before.find(' '));
    if (!input.has("tool_input")) call.lacks = "hook_event_name";
  }
  if (is_among(call.event, events.before)) call.moment = Moment::before;
  if (is_among(call.event, events.after_success)) call.moment = Moment::after_success;
  if (is_among(call.event, events.after_failure)) call.moment = Moment::after_failure;
  if (call.tool.empty()) call.lacks = "tool_name";
  return call;
}

Json write_common_output(const Call& call, const Answer& answer) {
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

Json permission_decision(const Answer& answer) {
  const bool asks = answer.kind == Answer::Kind::ask;
  return {{"permissionDecision", asks ? "ask" : "deny"},
          {"permissionDecisionReason", asks ? answer.user_reason : answer.agent_reason}};
}

}  // namespace hubward::hosts
