// Agent Zero has no hook format, only extension points in Python. hubward's extension uses this
// format, which docs/hooks.md defines.
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/agents/config_paths.hpp"

namespace hubward::agents::agent_zero {
namespace {

void add_hook_files(guard::ProtectedPaths& files, const Environment& /*environment*/) {
  // A file of the second name switches a plugin off.
  add_files(files, "/a0/usr/plugins/github", {"extensions", ".toggle-0"});
}

/// Releases differ in where they put the editor's action, so all fields that have one must agree.
bool only_reads(const Input& input, std::string_view method) {
  bool reads = false;
  for (const std::string_view action :
       {method, input.text("tool_args.action"), input.text("tool_args.op"),
        input.text("tool_args.operation")}) {
    if (action.empty()) continue;
    if (!equal_ignoring_case(trim(action), "read")) return false;
    reads = true;
  }
  return reads;
}

HookEvent read(const Input& input) {
  std::string_view method = input.text("tool_name");
  const std::string_view tool = take_until(method, ':');
  HookEvent event{.name = std::string(input.find_text("event").value_or("tool_execute_before")),
                  .tool = std::string(tool),
                  .conversation = std::string(input.text("context_id")),
                  .directory = input.text("cwd"),
                  .supports_context = true,
                  .notices = Notices::always};
  if (event.name == "tool_execute_before") event.phase = HookPhase::before;
  if (event.name == "tool_execute_after") event.phase = HookPhase::after_success;

  const std::string runtime = lowered(trim(input.text("tool_args.runtime")));
  if (tool.empty() || !input.has("tool_args")) {
    event.missing_field = tool.empty() ? "tool_name" : "tool_args";
  } else if (is_among(tool, "code_execution_tool code_execution_remote") &&
             !is_among(runtime, "python nodejs output reset")) {
    read_command(event, input, "tool_args.code");
  } else if (tool == "code_execution_tool" && is_among(runtime, "python nodejs")) {
    event.other_code = input.text("tool_args.code");
  } else if (is_among(tool, "input input_remote")) {
    read_command(event, input, "tool_args.keyboard");
    read_keystrokes(event, input.text("tool_args.keyboard"));
  } else if (is_among(tool, "text_editor text_editor_remote") && !only_reads(input, method)) {
    read_edit(event, input, "tool_args");
  }
  return event;
}

Json write(const HookEvent& /*event*/, const HookResponse& response) {
  Json output;
  if (response.refuses()) output = {{"decision", "deny"}, {"reason", response.agent_reason}};
  if (!response.context.empty()) output["context"] = response.context;
  if (!response.notice.empty()) output["notice"] = response.notice;
  return output;
}

}  // namespace

extern constexpr Agent agent{
    .name = "agent-zero", .add_hook_files = add_hook_files, .read = read, .write = write};

}  // namespace hubward::agents::agent_zero
