// hubward's entry in a host's file of MCP servers.
#pragma once

#include <string>
#include <vector>

#include "frontends/setup/agents.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

/// The entries that run `hubward stdio`, under any name.
std::vector<KeyPath> own_servers(const ServerEntryFormat& form, const Json& file);

/// The entries for github-mcp-server that are switched on.
std::vector<KeyPath> official_servers(const ServerEntryFormat& form, const Json& file);

bool is_switched_off(const Json& entry);

/// Why the server will have no credential under this host, though hubward has one.
std::optional<Error> withheld_credential(const Agent& host, const Context& context);

/// Adds the entry, or mends the path and the variables of those that are there. If the user has
/// accepted that, an entry for the official server gets hubward as its command instead: so its
/// name, which the user's permissions refer to, and any token in it stay where they are.
Result<> register_server(Plan& plan, ConfigDocument& draft, const Agent& host,
                         const Context& context);

}  // namespace hubward::setup
