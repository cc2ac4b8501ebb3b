// Cursor. It has no answer for "no opinion": with `failClosed`, silence blocks.
#include "base/word_list.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/agents/common_format.hpp"
#include "frontends/agents/config_paths.hpp"

namespace hubward::agents::cursor {
namespace {

void add_hook_files(guard::ProtectedPaths& files, const Environment& environment) {
  add_files(files, path_in_variable(environment, "HOME"),
            {".cursor/hooks.json", ".cursor/mcp.json"});
  add_files(files, ".cursor", {"hooks.json"});
  add_files(files, system_folder("/etc/cursor", "/Library/Application Support/Cursor"),
            {"hooks.json"});
}

HookEvent read(const Input& input) {
  HookEvent event = read_common_input(
      input, {.before = "preToolUse beforeShellExecution beforeMCPExecution",
              .after_success = "postToolUse afterShellExecution afterMCPExecution afterFileEdit",
              .after_failure = "postToolUseFailure"});
  if (const auto id = input.find_text("conversation_id")) event.conversation = *id;
  if (event.directory.empty()) event.directory = input.text("workspace_roots.0");

  // The event comes first: an MCP server names its own tools, and `command` is what started it.
  if (event.name == "beforeShellExecution") {
    event.tool = "Shell";
    event.missing_field.clear();
    read_command(event, input, "command");
  } else if (event.name != "beforeMCPExecution") {
    if (is_among(event.tool, "Shell Bash")) {
      read_command(event, input, "tool_input.command");
      if (const auto folder = input.find_text("tool_input.working_directory")) {
        event.directory /= *folder;
      }
    } else if (is_among(event.tool, "Write Edit StrReplace Delete ApplyPatch")) {
      read_edit(event, input, "tool_input");
    }
  }
  event.supports_context = event.name == "postToolUse";
  event.notices = Notices::with_a_refusal;
  return event;
}

Json write(const HookEvent& event, const HookResponse& response) {
  if (!response.context.empty()) return {{"additional_context", response.context}};
  if (event.is_after_call()) return Json::object();
  if (!response.refuses()) return {{"permission", "allow"}};
  const std::string notice = response.notice.empty() ? "" : "\n\n" + response.notice;
  return {{"permission", "deny"},
          {"user_message", response.user_reason + notice},
          {"agent_message", response.agent_reason}};
}

constexpr auto hooks = std::to_array<Hook>({
    {"beforeShellExecution", ""},
    {"preToolUse", "^(Write|Edit|StrReplace|Delete|ApplyPatch)$"},
    {"postToolUse", "^(Shell|Write|Edit|StrReplace|Delete|ApplyPatch)$", false, "Shell"},
});

ConfigFiles files(const Environment& environment) {
  const Path folder = Path(path_in_variable(environment, "HOME")) / ".cursor";
  return {.folder = folder,
          .servers = folder / "mcp.json",
          .hooks = folder / "hooks.json",
          .skills = folder / "skills"};
}

Json handler(const std::string& command, const Hook& hook) {
  Json entry = hook.matcher.empty() ? Json::object() : Json{{"matcher", hook.matcher}};
  entry.update({{"command", command}, {"timeout", hook_timeout_seconds}});
  if (hook.fails_closed) entry["failClosed"] = true;
  return entry;
}

// What Cursor's servers inherit is not known, so all that they need is named.
constexpr Installation installation{
    .title = "Cursor",
    .program = "cursor-agent",
    .files = files,
    .server = {.reference = "${env:NAME}",
               .forwarded = {.if_set =
                                 "XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME XDG_DATA_HOME",
                             .settings = ForwardedVariables::Settings::all}},
    .hook = {.hooks = hooks, .handler = handler, .is_grouped = false, .has_version = true},
    .probe = {.input = R"({"hook_event_name": "beforeShellExecution", "command": "COMMAND"})",
              .decision = "permission"},
    .sandbox = {.settings = "cli-config.json hooks.json mcp.json",
                .read_only = "commands rules skills",
                .state_folders = "chats projects",
                .in_project = ".cursor/"}};

}  // namespace

extern constexpr Agent agent{.name = "cursor",
                             .add_hook_files = add_hook_files,
                             .read = read,
                             .write = write,
                             .defers_nudges = true,
                             .installation = &installation};

}  // namespace hubward::agents::cursor
