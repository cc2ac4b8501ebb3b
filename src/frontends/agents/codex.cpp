// OpenAI's Codex CLI. It runs the command if the answer is an ask, has no reason, or has a key that
// it does not know.
#include "frontends/agents/agents.hpp"
#include "frontends/agents/common_format.hpp"
#include "frontends/agents/config_paths.hpp"

namespace hubward::agents::codex {
namespace {

void add_hook_files(guard::ProtectedPaths& files, const Environment& environment) {
  // config.toml holds the user's trust in each hook, and .env sets the variables that a hook gets.
  add_files(files, user_folder(environment, "CODEX_HOME", ".codex"),
            {"hooks.json", "config.toml", ".env"});
  add_files(files, ".codex", {"hooks.json", "config.toml"});
  add_files(files, "/etc/codex",
            {"hooks.json", "config.toml", "managed_config.toml", "requirements.toml"});
}

HookEvent read(const Input& input) {
  HookEvent call = read_common_input(input);
  if (call.tool == "Bash") read_command(call, input, "tool_input.command");
  if (call.tool == "write_stdin") read_typing(call, input.text("tool_input.chars"));
  if (call.tool == "apply_patch") read_editing(call, input, "tool_input");
  call.takes_context = call.moment != HookPhase::other;
  call.notices = call.takes_context ? Notices::always : Notices::never;
  return call;
}

}  // namespace

extern constexpr Agent host{
    .name = "codex", .add_hook_files = add_hook_files, .read = read, .write = write_common_output};

}  // namespace hubward::agents::codex
