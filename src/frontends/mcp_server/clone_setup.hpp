#pragma once

#include <memory>

#include "frontends/mcp_server/local_server.hpp"

namespace hubward::mcp_server {

/// `owner/name` is never taken for a path, whatever the working directory holds.
bool is_local_path(std::string_view repository);

clone::Cache clone_cache(const config::Runtime& runtime);

/// Creates a registry with the default repository, if the settings name one. `host`, `credentials`
/// and `network` must outlive it.
Result<std::unique_ptr<api::CloneRegistry>> clone_registry_for(
    const config::Runtime& runtime, const clone::Cache& cache, const github::Host& host,
    github::CredentialSource& credentials, const github::Network& network);

}  // namespace hubward::mcp_server
