// Gemini CLI. An ask hangs it when nobody is there to answer.
#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/agents/common_format.hpp"
#include "frontends/agents/config_paths.hpp"

namespace hubward::agents::gemini {
namespace {

void add_hook_files(guard::ProtectedPaths& files, const Environment& environment) {
  // Distrust of a folder switches its hooks off, and .env sets the variables that a hook gets.
  add_files(files, user_folder(environment, "GEMINI_CLI_HOME", ""),
            {".gemini/settings.json", ".gemini/trustedFolders.json"});
  add_files(files, ".gemini", {"settings.json", ".env"});
  add_files(files, system_folder("/etc/gemini-cli", "/Library/Application Support/GeminiCli"),
            {"settings.json", "system-defaults.json"});
  for (const std::string_view variable :
       {"GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
        "GEMINI_CLI_TRUSTED_FOLDERS_PATH"}) {
    if (std::string file = named_by(environment, variable); !file.empty()) {
      files.push_back(std::move(file));
    }
  }
}

/// Gemini corrects a path that does not exist: it drops NULs and a leading `@`, and for `replace`
/// it searches the project for a file whose path has that ending.
void read_mended_path(HookEvent& call, std::string_view given) {
  const std::string cleaned = replace_all(given, std::string_view("\0", 1), "");
  std::string_view path = cleaned;
  if (consume_prefix(path, "@")) {
    while (path.starts_with('/')) path.remove_prefix(1);
  }
  if (path != given) call.edited_files.emplace_back(path);
  if (call.tool == "replace") call.searched_file = path;
}

bool has_failed(const Input& input) {
  return input.has("tool_response.error") ||
         contains(input.text("tool_response.llmContent"), "\nExit Code: ");
}

HookEvent read(const Input& input) {
  HookEvent call = read_common_input(input, {.before = "BeforeTool", .after_success = "AfterTool"});
  if (call.moment == HookPhase::after_success && has_failed(input)) {
    call.moment = HookPhase::after_failure;
  }
  if (call.tool == "run_shell_command") {
    read_command(call, input, "tool_input.command");
    if (const auto folder = input.find_text("tool_input.dir_path")) call.directory /= *folder;
  } else if (call.tool == "write_file" || call.tool == "replace") {
    read_editing(call, input, "tool_input");
    read_mended_path(call, input.text("tool_input.file_path"));
  }
  // Only a failure shows in the result, so one that was cut short says nothing.
  const std::string_view result = input.text("tool_response.llmContent");
  call.is_in_background = input.is_true("tool_input.is_background");
  call.tells_outcome =
      !call.is_in_background && !result.starts_with("Command ") && !contains(result, "\nSignal: ");
  call.takes_context = call.is_over();
  call.notices = Notices::always;
  return call;
}

Json write(const HookEvent& call, const HookResponse& answer) {
  if (!answer.refuses()) return write_common_output(call, answer);
  Json output = {{"decision", "deny"}, {"reason", answer.agent_reason}};
  if (!answer.notice.empty()) output["systemMessage"] = answer.notice;
  return output;
}

constexpr auto hooks = std::to_array<Hook>({
    {"BeforeTool", "^(run_shell_command|write_file|replace)$"},
    {"AfterTool", "^(run_shell_command|write_file|replace)$", false, "^run_shell_command$"},
});

ConfigFiles files(const Environment& environment) {
  const Path folder = Path(user_folder(environment, "GEMINI_CLI_HOME", "")) / ".gemini";
  return {.folder = folder,
          .servers = folder / "settings.json",
          .hooks = folder / "settings.json",
          .skills = folder / "skills"};
}

Json handler(const std::string& command, const Hook& /*hook*/) {
  return {{"type", "command"}, {"command", command}, {"timeout", hook_timeout_seconds * 1000}};
}

std::vector<Error> obstacles(const CurrentConfig& config) {
  const bool is_disabled =
      std::ranges::any_of(strings_in(member(config.hooks, "hooksConfig/disabled")),
                          [](const std::string& name) { return contains(name, hook_program); });
  if (!is_disabled && member(config.hooks, "hooksConfig/enabled") != false) return {};
  return {
      {ErrorKind::failed,
       fmt::format("hooksConfig.{} switches the hook off", is_disabled ? "disabled" : "enabled"),
       fmt::format("Take it out of {}.", config.files.hooks.native())}};
}

// Gemini's servers inherit the variables whose names do not look like those of secrets.
constexpr Installation installation{
    .title = "Gemini CLI",
    .program = "gemini",
    .files = files,
    .server = {.reference = "${NAME}",
               .forwarded = {.if_set = "SSH_AUTH_SOCK",
                             .settings = ForwardedVariables::Settings::secret}},
    .hook = {.hooks = hooks, .handler = handler, .may_have_comments = true},
    .probe = {.tool = "run_shell_command",
              .input = R"({"hook_event_name": "BeforeTool", "tool_name": "run_shell_command",
                              "tool_input": {"command": "COMMAND"}})",
              .decision = "decision"},
    .obstacles = obstacles};

}  // namespace

extern constexpr Agent agent{.name = "gemini",
                             .add_hook_files = add_hook_files,
                             .read = read,
                             .write = write,
                             .nudges_late = true,
                             .installation = &installation};

}  // namespace hubward::agents::gemini
