// Gemini CLI. Its servers inherit the variables whose names do not sound secret.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/agents/config_paths.hpp"
#include "frontends/setup/agents/agent.hpp"
#include "frontends/setup/hook_entries.hpp"

namespace hubward::setup::gemini {
namespace {

constexpr auto hooks = std::to_array<Hook>({
    {"BeforeTool", "^(run_shell_command|write_file|replace)$"},
    {"AfterTool", "^(run_shell_command|write_file|replace)$", false, "^run_shell_command$"},
});

Files files(const Environment& environment) {
  const Path folder = Path(agents::user_folder(environment, "GEMINI_CLI_HOME", "")) / ".gemini";
  return {.folder = folder,
          .servers = folder / "settings.json",
          .hooks = folder / "settings.json",
          .skills = folder / "skills"};
}

Words names(const Context& context) {
  Words names = context.token_names();
  std::ranges::copy_if(context.setting_names(), std::back_inserter(names), sounds_secret);
  if (context.environment.find("SSH_AUTH_SOCK")) names.emplace_back("SSH_AUTH_SOCK");
  return names;
}

Json handler(const std::string& command, const Hook& /*hook*/) {
  return {{"type", "command"}, {"command", command}, {"timeout", hook_timeout_seconds * 1000}};
}

std::vector<Error> obstacles(const Settings& settings) {
  const bool is_disabled =
      std::ranges::any_of(strings_in(member(settings.hooks, "hooksConfig/disabled")),
                          [](const std::string& name) { return contains(name, hook_program); });
  if (!is_disabled && member(settings.hooks, "hooksConfig/enabled") != false) return {};
  return {
      {ErrorKind::failed,
       fmt::format("hooksConfig.{} switches the hook off", is_disabled ? "disabled" : "enabled"),
       fmt::format("Take it out of {}.", settings.files.hooks.native())}};
}

}  // namespace

extern constexpr Agent host{
    .name = "gemini",
    .title = "Gemini CLI",
    .program = "gemini",
    .files = files,
    .server = {.reference = "${NAME}", .names = names},
    .hook = {.hooks = hooks, .handler = handler, .may_have_comments = true},
    .question = {.tool = "run_shell_command",
                 .input = R"({"hook_event_name": "BeforeTool", "tool_name": "run_shell_command",
                              "tool_input": {"command": "COMMAND"}})",
                 .decision = "decision"},
    .obstacles = obstacles};

}  // namespace hubward::setup::gemini
