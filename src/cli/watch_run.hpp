// This function implements `hubward watch run`.
#pragma once

#include "cli/command.hpp"
#include "frontends/watch/context.hpp"

namespace hubward::cli {

Result<Exit> run_watch(App& app, const watch::Context& context,
                       credentials::CredentialProvider& credential_provider);

}  // namespace hubward::cli
