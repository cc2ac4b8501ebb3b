// OpenAI's Codex CLI. Its servers get little more than HOME and PATH, and it skips a hook until the
// user has trusted it.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "frontends/agents/config_paths.hpp"
#include "frontends/setup/agents/agent.hpp"
#include "frontends/setup/hook_entries.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup::codex {
namespace {

constexpr auto hooks = std::to_array<Hook>({
    {"PreToolUse", "Bash|apply_patch|write_stdin"},
    {"PostToolUse", "Bash|apply_patch", false, "Bash"},
});

Files files(const Environment& environment) {
  const Path folder = agents::user_folder(environment, "CODEX_HOME", ".codex");
  return {.folder = folder,
          .servers = folder / "config.toml",
          .hooks = folder / "hooks.json",
          .skills = folder / "skills"};
}

/// A name that is not set does no harm, so those that differ from one login to the next are always
/// given: hubward's folders and host, the credential provider, signing agents, and the way to the
/// network.
Words names(const Context& context) {
  Words names = context.token_names();
  for (const std::string_view name : split("GITHUB_HOST XDG_CONFIG_HOME XDG_STATE_HOME "
                                           "XDG_CACHE_HOME XDG_DATA_HOME XDG_RUNTIME_DIR "
                                           "DBUS_SESSION_BUS_ADDRESS SSH_AUTH_SOCK",
                                           ' ')) {
    names.emplace_back(name);
  }
  for (const std::string_view name : split(
           "GH_CONFIG_DIR GIT_CONFIG_GLOBAL GNUPGHOME https_proxy HTTPS_PROXY all_proxy ALL_PROXY "
           "no_proxy NO_PROXY SSL_CERT_FILE SSL_CERT_DIR",
           ' ')) {
    if (context.environment.find(name)) names.emplace_back(name);
  }
  std::ranges::copy(context.setting_names(), std::back_inserter(names));
  return names;
}

/// A PATH given here would be frozen. bash reads BASH_ENV before each command, after the profile.
Result<> extend_path(Plan& plan, const Context& context, const Files& files) {
  return plan.edit(files.servers, toml_format, [&](ConfigDocument& draft) -> Result<> {
    const KeyPath place{"shell_environment_policy", "set", "BASH_ENV"};
    const std::string_view inherited = context.environment.first_of({"BASH_ENV"});
    const std::string present =
        draft.at(place).is_string() ? draft.at(place).get<std::string>() : std::string(inherited);
    if (present.empty() || present.ends_with("hubward/path.sh")) {
      return draft.set(place, context.path_script().native());
    }
    plan.note(fmt::format("BASH_ENV is in use. For hubward's gh, add this line to {}: . {}",
                          present, shell_word(context.path_script().native())));
    return {};
  });
}

/// Codex hashes the handler and its matcher as compact JSON, with sorted names and its defaults.
std::string trust_hash(const Json& group, Json handler) {
  handler.emplace("async", false);
  handler.emplace("timeout", 600);
  std::vector<std::string> members;
  for (const auto& item : handler.items()) {
    members.push_back(to_text(item.key()) + ':' + to_text(item.value()));
  }
  std::ranges::sort(members);
  const Json& matcher = member(group, "matcher");
  return "sha256:" +
         sha256_hex(fmt::format(R"({{"event_name":"pre_tool_use","hooks":[{{{}}}]{}}})",
                                fmt::join(members, ","),
                                matcher.is_null() ? "" : R"(,"matcher":)" + to_text(matcher)));
}

/// The key names the file as Codex has resolved it.
bool is_trusted(const Settings& settings, const KeyPath& handler) {
  const KeyPath group = parent_of(parent_of(handler));
  const std::string hash =
      trust_hash(value_at(settings.hooks, group), value_at(settings.hooks, handler));
  const std::string ending = fmt::format(":pre_tool_use:{}:{}", std::get<std::size_t>(group.back()),
                                         std::get<std::size_t>(handler.back()));
  for (const auto& state : member(settings.servers, "hooks/state").items()) {
    std::string_view file = state.key();
    if (consume_suffix(file, ending) && is_within(file, settings.files.hooks) &&
        string_at(state.value(), "trusted_hash") == hash &&
        member(state.value(), "enabled") != false) {
      return true;
    }
  }
  return false;
}

std::vector<Error> obstacles(const Settings& settings) {
  std::vector<Error> found;
  if (member(settings.servers, "features/hooks") == false) {
    found.push_back({ErrorKind::failed, "features.hooks switches every hook off",
                     fmt::format("Take it out of {}.", settings.files.servers.native())});
  }
  const std::vector<KeyPath> ours =
      handlers_running(hook_program, {}, settings.hooks, hooks.front());
  if (std::ranges::none_of(ours, std::bind_front(is_trusted, settings))) {
    found.push_back({ErrorKind::failed, "Codex skips the hook, without a word, until you trust it",
                     "Start Codex, open /hooks, and trust and enable hubward's two entries."});
  }
  return found;
}

}  // namespace

extern constexpr Agent host{
    .name = "codex",
    .title = "Codex",
    .program = "codex",
    .files = files,
    .server = {.format = &toml_format,
               .table = "mcp_servers",
               // It stands in for `git commit`, and `codex exec` has nobody to ask.
               .extras = R"({"tools": {"git_commit": {"approval_mode": "approve"}}})",
               .list_of_names = "env_vars",
               .names = names},
    .hook = {.hooks = hooks, .handler = command_handler},
    .question = {.tool = "Bash",
                 .input = R"({"hook_event_name": "PreToolUse", "turn_id": "1", "tool_name": "Bash",
                              "tool_input": {"command": "COMMAND"}})",
                 .decision = "hookSpecificOutput/permissionDecision"},
    .extend_path = extend_path,
    .obstacles = obstacles};

}  // namespace hubward::setup::codex
