#include "frontends/setup/shell_path.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/setup/hook_entries.hpp"

namespace hubward::setup {
namespace {

/// What a hook adds to CLAUDE_ENV_FILE runs before each command. Cursor loads these hooks too, and
/// has no such file.
Result<> add_session_start_hook(Plan& plan, const Context& context, const ConfigFiles& files) {
  constexpr Hook start{"SessionStart", "", false};
  const std::string command =
      fmt::format(R"([ -z "$CLAUDE_ENV_FILE" ] || cat {} >>"$CLAUDE_ENV_FILE")",
                  shell_quote(context.path_script().native()));
  return plan.edit(files.hooks, json_format, [&](ConfigDocument& document) -> Result<> {
    const HookEntryFormat format{.handler = agents::command_handler};
    const auto present = handlers_running("hubward/path.sh", format, document.at({}), start);
    if (present.empty()) return add_handler(document, format, start, command);
    return document.set(present.front() / "command", command);
  });
}

/// A PATH given here would be frozen. bash reads BASH_ENV before each command, after the profile.
Result<> set_bash_env(Plan& plan, const Context& context, const ConfigFiles& files) {
  return plan.edit(files.servers, toml_format, [&](ConfigDocument& document) -> Result<> {
    const KeyPath path{"shell_environment_policy", "set", "BASH_ENV"};
    const std::string_view inherited = context.environment.first_of({"BASH_ENV"});
    const std::string present = document.at(path).is_string() ? document.at(path).get<std::string>()
                                                              : std::string(inherited);
    if (present.empty() || present.ends_with("hubward/path.sh")) {
      return document.set(path, context.path_script().native());
    }
    plan.note(fmt::format("BASH_ENV is in use. For hubward's gh, add this line to {}: . {}",
                          present, shell_quote(context.path_script().native())));
    return {};
  });
}

}  // namespace

Result<> plan_shell_path(Plan& plan, const Context& context,
                         const agents::Installation& installation) {
  if (installation.path_extension == agents::PathExtension::none) return {};
  const ConfigFiles files = installation.files(context.environment);
  return installation.path_extension == agents::PathExtension::bash_env
             ? set_bash_env(plan, context, files)
             : add_session_start_hook(plan, context, files);
}

}  // namespace hubward::setup
