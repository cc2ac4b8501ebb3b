// hubward's entries in a host's file of hooks, as docs/hooks.md gives them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/setup/agents.hpp"
#include "frontends/setup/config_edit/document.hpp"

namespace hubward::setup {

/// The event's handlers whose command mentions `program`.
std::vector<KeyPath> handlers_running(std::string_view program, const HookEntryFormat& form,
                                      const Json& file, const Hook& hook);

/// Adds it last, since Codex knows a trusted hook by its position.
Result<> add_handler(ConfigDocument& draft, const HookEntryFormat& form, const Hook& hook,
                     const std::string& command);

/// Adds the entries that are missing. Of the others, it only mends the program's path.
Result<> register_hooks(ConfigDocument& draft, const Agent& host, const Context& context);

/// What keeps the host from running the hooks in this file.
std::vector<Error> obstacles_to_hooks(const Agent& host, const ConfigFiles& files,
                                      const Json& servers, const ConfigDocument& hooks);

}  // namespace hubward::setup
