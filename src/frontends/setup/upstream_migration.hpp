// Entries for github-mcp-server, through which an agent would get past hubward.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "frontends/setup/context.hpp"

namespace hubward::setup {

/// Whether an entry runs its binary or its image, or calls the one that GitHub hosts.
bool is_official_server(const Json& entry);

/// What an entry needs so that hubward can be its command.
struct Conversion {
  Words arguments;
  /// What docker was told to set, and to pass on.
  std::vector<std::pair<std::string, std::string>> variables;
  Words passed_names;
};

/// Fails, with what the user can do, if something would be lost or a secret would have to move.
Result<Conversion> conversion_of(const Json& entry);

}  // namespace hubward::setup
