// Cursor. What its servers inherit is not known, so all that they need is named.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "frontends/agents/config_paths.hpp"
#include "frontends/setup/agents/agent.hpp"

namespace hubward::setup::cursor {
namespace {

constexpr auto hooks = std::to_array<Hook>({
    {"beforeShellExecution", ""},
    {"preToolUse", "^(Write|Edit|StrReplace|Delete|ApplyPatch)$"},
    {"postToolUse", "^(Shell|Write|Edit|StrReplace|Delete|ApplyPatch)$", false, "Shell"},
});

Files files(const Environment& environment) {
  const Path folder = Path(agents::named_by(environment, "HOME")) / ".cursor";
  return {.folder = folder,
          .servers = folder / "mcp.json",
          .hooks = folder / "hooks.json",
          .skills = folder / "skills"};
}

Words names(const Context& context) {
  Words names = context.token_names();
  for (const std::string_view name :
       split("XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME XDG_DATA_HOME", ' ')) {
    if (context.environment.find(name)) names.emplace_back(name);
  }
  std::ranges::copy(context.setting_names(), std::back_inserter(names));
  return names;
}

Json handler(const std::string& command, const Hook& hook) {
  Json entry = hook.matcher.empty() ? Json::object() : Json{{"matcher", hook.matcher}};
  entry.update({{"command", command}, {"timeout", hook_timeout_seconds}});
  if (hook.guards) entry["failClosed"] = true;
  return entry;
}

}  // namespace

extern constexpr Agent host{
    .name = "cursor",
    .title = "Cursor",
    .program = "cursor-agent",
    .files = files,
    .server = {.reference = "${env:NAME}", .names = names},
    .hook = {.hooks = hooks, .handler = handler, .is_grouped = false, .has_version = true},
    .question = {.input = R"({"hook_event_name": "beforeShellExecution", "command": "COMMAND"})",
                 .decision = "permission"}};

}  // namespace hubward::setup::cursor
