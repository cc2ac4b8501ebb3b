// Claude Code. Its servers inherit its environment.
#include <array>

#include <fmt/format.h>

#include "frontends/agents/config_paths.hpp"
#include "frontends/setup/agents/agent.hpp"
#include "frontends/setup/hook_entries.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup::claude {
namespace {

constexpr auto hooks = std::to_array<Hook>({
    {"PreToolUse", "Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit"},
    {"PreSkillShellCommand", ""},
    {"PostToolUse", "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit", false, "Bash"},
    {"PostToolUseFailure", "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit", false, "Bash"},
});

Files files(const Environment& environment) {
  const Path folder = agents::user_folder(environment, "CLAUDE_CONFIG_DIR", ".claude");
  return {
      .folder = folder,
      .servers = Path(agents::user_folder(environment, "CLAUDE_CONFIG_DIR", "")) / ".claude.json",
      .hooks = folder / "settings.json",
      .skills = folder / "skills"};
}

Words names(const Context& context) { return context.token_names(); }

/// What a hook adds to CLAUDE_ENV_FILE runs before each command. Cursor loads these hooks too, and
/// has no such file.
Result<> extend_path(Plan& plan, const Context& context, const Files& files) {
  constexpr Hook start{"SessionStart", "", false};
  const std::string command =
      fmt::format(R"([ -z "$CLAUDE_ENV_FILE" ] || cat {} >>"$CLAUDE_ENV_FILE")",
                  shell_word(context.path_script().native()));
  return plan.edit(files.hooks, json_format, [&](ConfigDocument& draft) -> Result<> {
    const HookEntryFormat form{.handler = command_handler};
    const auto present = handlers_running("hubward/path.sh", form, draft.at({}), start);
    if (present.empty()) return add_handler(draft, form, start, command);
    return draft.set(present.front() / "command", command);
  });
}

std::vector<Error> obstacles(const Settings& settings) {
  if (member(settings.hooks, "disableAllHooks") != true) return {};
  return {{ErrorKind::failed, "disableAllHooks switches every hook off",
           fmt::format("Take it out of {}.", settings.files.hooks.native())}};
}

}  // namespace

extern constexpr Agent host{
    .name = "claude",
    .title = "Claude Code",
    .program = "claude",
    .files = files,
    .server = {.extras = R"({"type": "stdio"})", .reference = "${NAME:-}", .names = names},
    .hook = {.hooks = hooks, .handler = command_handler},
    .question = {.tool = "Bash",
                 .input = R"({"hook_event_name": "PreToolUse", "tool_name": "Bash",
                              "tool_input": {"command": "COMMAND"}})",
                 .decision = "hookSpecificOutput/permissionDecision"},
    .shares_skills = false,
    .extend_path = extend_path,
    .obstacles = obstacles};

}  // namespace hubward::setup::claude
