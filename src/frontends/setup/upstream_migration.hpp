// These functions convert entries for github-mcp-server, with which an agent could bypass hubward.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "frontends/setup/context.hpp"

namespace hubward::setup {

/// Returns whether an entry runs that server's binary or image, or calls the one GitHub hosts.
bool is_official_server(const Json& entry);

/// An entry needs these changes so that hubward can be its command.
struct Conversion {
  Strings arguments;
  /// docker was told to set `variables`, and to pass on `passed_names`.
  std::vector<std::pair<std::string, std::string>> variables;
  Strings passed_names;
};

/// Fails, with advice for the user, if something would be lost or a secret would have to move.
Result<Conversion> conversion_of(const Json& entry);

}  // namespace hubward::setup
