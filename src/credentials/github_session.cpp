#include "credentials/github_session.hpp"

namespace hubward::credentials {
namespace {

github::Network keeping(std::size_t idle_connections, github::Network network) {
  network.most_idle_connections = idle_connections;
  return network;
}

}  // namespace

GitHubSession::GitHubSession(const config::Surroundings& surroundings, const github::Host& host,
                             std::string scopes, std::size_t most_idle_connections)
    : host(host),
      network(github::Network::from(surroundings.environment,
                                    std::chrono::seconds(surroundings.settings.timeout_seconds))),
      http(github::curl_http(keeping(most_idle_connections, network))),
      keyring({{surroundings.settings, surroundings.folders, surroundings.environment},
               this->host,
               *http,
               surroundings.redactor},
              std::move(scopes)),
      client(*http, host, keyring) {}

}  // namespace hubward::credentials
