// `hubward watch run`, and what the watch's other verbs share with it.
#pragma once

#include "cli/command.hpp"
#include "frontends/watch/dependencies.hpp"

namespace hubward::cli {

Result<Exit> with_watch(
    const Invocation& invocation,
    const std::function<Result<Exit>(const watch::Means&, credentials::Keyring&)>& work);

Result<Exit> run_watch(const Invocation& invocation, const watch::Means& means,
                       credentials::Keyring& keyring);

}  // namespace hubward::cli
