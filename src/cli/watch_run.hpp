// `hubward watch run`, and what the watch's other verbs share with it.
#pragma once

#include "cli/command.hpp"
#include "frontends/watch/dependencies.hpp"

namespace hubward::cli {

Result<Exit> with_watch(const Invocation& invocation,
                        const std::function<Result<Exit>(const watch::Dependencies&,
                                                         credentials::CredentialProvider&)>& work);

Result<Exit> run_watch(const Invocation& invocation, const watch::Dependencies& means,
                       credentials::CredentialProvider& credential_provider);

}  // namespace hubward::cli
