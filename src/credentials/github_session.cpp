#include "credentials/github_session.hpp"

namespace hubward::credentials {
namespace {

github::Network with_idle_limit(std::size_t idle_connections, github::Network network) {
  network.max_idle_connections = idle_connections;
  return network;
}

}  // namespace

GitHubSession::GitHubSession(const config::Runtime& runtime, const github::Host& host,
                             std::string scopes, std::size_t max_idle_connections)
    : host(host),
      network(github::Network::from(runtime.environment,
                                    std::chrono::seconds(runtime.settings.timeout_seconds))),
      http(github::curl_http(with_idle_limit(max_idle_connections, network))),
      context{runtime, this->host, *http},
      credential_provider(context, std::move(scopes)),
      client(*http, host, credential_provider) {}

}  // namespace hubward::credentials
