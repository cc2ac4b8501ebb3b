#include "frontends/setup/agents/agent.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/setup/disk.hpp"

namespace hubward::setup {

#define HOST(id)           \
  namespace id {           \
  extern const Agent host; \
  }
#include "frontends/setup/agents/list.inc"
#undef HOST

std::span<const Agent* const> all_hosts() {
#define HOST(id) &id::host,
  static constexpr std::array hosts = {
#include "frontends/setup/agents/list.inc"
  };
#undef HOST
  return hosts;
}

std::vector<const Agent*> installed_hosts(const Environment& environment) {
  std::vector<const Agent*> found;
  for (const Agent* host : all_hosts()) {
    if (is_present(host->files(environment).folder) ||
        find_executable(host->program, environment)) {
      found.push_back(host);
    }
  }
  return found;
}

Result<const Agent*> host_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Agent* host : all_hosts()) {
    if (host->name == name) return host;
    names.push_back(host->name);
  }
  if (name == "agent-zero") {
    return fail(ErrorKind::usage, "Agent Zero is served by a plugin, not by setup",
                "docs/agent-zero.md says how to install it.");
  }
  return fail(ErrorKind::usage, fmt::format("there is no host called \"{}\"", abridged(name)),
              suggest(name, names, fmt::format("The hosts are {}.", fmt::join(names, ", "))));
}

Json command_handler(const std::string& command, const Hook& hook) {
  Json handler = {{"type", "command"}, {"command", command}, {"timeout", hook_timeout_seconds}};
  if (hook.guards) handler["onFailure"] = "block";
  return handler;
}

}  // namespace hubward::setup
