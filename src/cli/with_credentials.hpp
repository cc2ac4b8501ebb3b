#pragma once

#include <functional>

#include "cli/command.hpp"
#include "credentials/provider.hpp"

namespace hubward::cli {

using KeyringWork = std::function<Result<Exit>(const credentials::Means&, credentials::Keyring&)>;

/// Loads the settings, and runs `work` with the credentials of a process that will not log in.
Result<Exit> with_keyring(const Invocation& invocation, const KeyringWork& work);

}  // namespace hubward::cli
