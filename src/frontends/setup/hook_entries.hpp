// These functions manage hubward's entries in an agent's hook file, as docs/hooks.md gives them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/setup/agents.hpp"
#include "frontends/setup/config_edit/document.hpp"

namespace hubward::setup {

/// Returns the event's handlers whose command mentions `program`.
std::vector<KeyPath> handlers_running(std::string_view program, const HookEntryFormat& format,
                                      const Json& file, const Hook& hook);

/// Returns the object that has the handler's matcher.
inline KeyPath matcher_holder(const HookEntryFormat& format, const KeyPath& handler) {
  return format.is_grouped ? parent_of(parent_of(handler)) : handler;
}

/// Adds the handler last, since Codex identifies a trusted hook by its position.
Result<> add_handler(ConfigDocument& document, const HookEntryFormat& format, const Hook& hook,
                     const std::string& command);

/// Adds the missing entries. In existing ones, fixes only an outdated command or matcher.
Result<> register_hooks(ConfigDocument& document, const Agent& agent, const Context& context);

/// Returns whatever keeps the agent from running the hooks in this file.
std::vector<Error> hook_blockers(const Agent& agent, const ConfigFiles& files, const Json& servers,
                                 const ConfigDocument& hooks);

}  // namespace hubward::setup
