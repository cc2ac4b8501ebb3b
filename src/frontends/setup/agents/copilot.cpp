// GitHub Copilot CLI. Its servers inherit its environment, but for two of the token variables. It
// does not expand those in `env` either, so the reference itself would be taken for the token.
#include <array>

#include <fmt/format.h>

#include "frontends/agents/config_paths.hpp"
#include "frontends/setup/agents/agent.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup::copilot {
namespace {

constexpr auto hooks = std::to_array<Hook>({
    {"preToolUse",
     "bash|powershell|write_bash|write_powershell|create|edit|apply_patch|str_replace_editor"},
    {"postToolUse", "bash|powershell|create|edit|apply_patch|str_replace_editor", false, "bash"},
});

Files files(const Environment& environment) {
  const Path folder = agents::user_folder(environment, "COPILOT_HOME", ".copilot");
  return {.folder = folder,
          .servers = folder / "mcp-config.json",
          .hooks = folder / "hooks/hubward.json",
          .skills = folder / "skills"};
}

Words names(const Context& context) { return context.token_names(); }

Json handler(const std::string& command, const Hook& hook) {
  return {{"matcher", hook.matcher},
          {"type", "command"},
          {"bash", command},
          {"timeoutSec", hook_timeout_seconds}};
}

std::vector<Error> obstacles(const Settings& settings) {
  std::vector<Error> found;
  for (const Path& file : {settings.files.folder / "settings.json",
                           settings.files.folder / "config.json", settings.files.hooks}) {
    const Result<ConfigDocument> draft = open_draft(file, json_format);
    if (!draft || draft->at({"disableAllHooks"}) != true) continue;
    found.push_back({ErrorKind::failed, "disableAllHooks switches the hook off",
                     fmt::format("Take it out of {}.", file.native())});
  }
  return found;
}

}  // namespace

extern constexpr Agent host{
    .name = "copilot",
    .title = "Copilot CLI",
    .program = "copilot",
    .files = files,
    .server = {.extras = R"({"type": "local", "tools": ["*"]})",
               .reference = "${NAME:-}",
               .names = names,
               .withheld = "GITHUB_PERSONAL_ACCESS_TOKEN GITHUB_TOKEN"},
    .hook = {.hooks = hooks,
             .handler = handler,
             .command_key = "bash",
             .is_grouped = false,
             .has_version = true},
    .question = {.tool = "bash",
                 .input =
                     R"({"timestamp": 1, "toolName": "bash", "toolArgs": {"command": "COMMAND"}})",
                 .decision = "permissionDecision"},
    .obstacles = obstacles};

}  // namespace hubward::setup::copilot
