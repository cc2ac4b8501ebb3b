#pragma once

#include <functional>

#include "cli/command.hpp"
#include "credentials/provider.hpp"

namespace hubward::cli {

using CredentialsWork =
    std::function<Result<Exit>(const credentials::Dependencies&, credentials::CredentialProvider&)>;

/// Loads the settings, and runs `work` with the credentials of a process that will not log in.
Result<Exit> with_credentials(const Invocation& invocation, const CredentialsWork& work);

}  // namespace hubward::cli
