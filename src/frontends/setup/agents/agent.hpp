// How each agent host is wired up. Each is declared in a file of its own.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "frontends/setup/config_edit/format.hpp"
#include "frontends/setup/context.hpp"

namespace hubward::setup {

class Plan;

struct Files {
  /// The host is taken to be installed if this is there.
  Path folder;
  Path servers;
  Path hooks;
  Path skills;
};

/// A host's entry for an MCP server.
struct ServerEntryFormat {
  const Format* format = &json_format;
  std::string_view table = "mcpServers";
  /// A JSON object of further members.
  std::string_view extras = "{}";
  /// The value in `env` that stands for the variable NAME; "" if names go into a list instead.
  std::string_view reference;
  std::string_view list_of_names;
  /// The variables that would not reach the server unless they are named.
  Words (*names)(const Context& context) = nullptr;
  /// The token variables that it keeps from servers even then, separated by spaces.
  std::string_view withheld;
};

struct Hook {
  std::string_view event;
  std::string_view matcher;
  /// Whether the call has to fail if the hook does.
  bool guards = true;
  /// What an earlier release wrote, which setup replaces. Any other matcher is the user's choice.
  std::string_view outdated_matcher;
};

struct HookEntryFormat {
  /// The first is the one before a shell command.
  std::span<const Hook> hooks;
  Json (*handler)(const std::string& command, const Hook& hook) = nullptr;
  std::string_view command_key = "command";
  /// Whether handlers stand in groups that carry the matcher.
  bool is_grouped = true;
  bool has_version = false;
  bool may_have_comments = false;
};

/// How it asks a hook about a shell command.
struct HookProbe {
  std::string_view tool;
  /// A JSON object in which COMMAND stands for the command.
  std::string_view input;
  /// The member of the answer that says "deny".
  std::string_view decision;
};

/// The values of a host's two files.
struct Settings {
  const Files& files;
  const Json& servers;
  const Json& hooks;
};

struct Agent {
  /// As `--host` takes it.
  std::string_view name;
  std::string_view title;
  std::string_view program;
  Files (*files)(const Environment& environment) = nullptr;
  ServerEntryFormat server;
  HookEntryFormat hook;
  HookProbe question;
  /// Whether it also reads `~/.agents/skills`.
  bool shares_skills = true;
  /// Has the agent's shell run `Context::path_script`. Null if the host has no way to.
  Result<> (*extend_path)(Plan& plan, const Context& context, const Files& files) = nullptr;
  /// What keeps it from running hooks that are in its file.
  std::vector<Error> (*obstacles)(const Settings& settings) = nullptr;
};

std::span<const Agent* const> all_hosts();

/// Those whose folder or program is there.
std::vector<const Agent*> installed_hosts(const Environment& environment);

/// The error says what else `--host` takes.
Result<const Agent*> host_named(std::string_view name);

/// The handler in the form that Claude Code has and Codex follows.
Json command_handler(const std::string& command, const Hook& hook);

/// Half of it is the hook's own limit.
inline constexpr int hook_timeout_seconds = 10;

}  // namespace hubward::setup
