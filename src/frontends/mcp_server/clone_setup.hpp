#pragma once

#include <memory>

#include "frontends/mcp_server/local_server.hpp"

namespace hubward::server {

/// `owner/name` is never taken for a path, whatever the working directory holds.
bool is_local_path(std::string_view repository);

checkout::Cache clone_cache(const config::Surroundings& surroundings);

/// With the repository that the settings name, if any. `host`, `credentials` and `network` must
/// outlive it.
Result<std::unique_ptr<gate::Shelf>> shelf_for(const config::Surroundings& surroundings,
                                               const checkout::Cache& cache,
                                               const github::Host& host,
                                               github::CredentialSource& credentials,
                                               const github::Network& network);

}  // namespace hubward::server
