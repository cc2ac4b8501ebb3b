#pragma once

#include <memory>
#include <string>

#include "base/config/runtime.hpp"
#include "credentials/provider.hpp"
#include "protocols/github/client.hpp"

namespace hubward::credentials {

/// Holds the credential and the client for one GitHub host. The members refer to each other.
struct GitHubSession {
  /// A login asks for `scopes`.
  GitHubSession(const config::Runtime& runtime, const github::Host& host, std::string scopes = {},
                std::size_t max_idle_connections = github::Network().max_idle_connections);

  github::Host host;
  github::Network network;
  std::unique_ptr<github::Http> http;
  SourceContext context;
  CredentialProvider credential_provider;
  github::Client client;
};

}  // namespace hubward::credentials
