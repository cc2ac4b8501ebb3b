#include "cli/with_credentials.hpp"

namespace hubward::cli {

Result<Exit> with_credentials(const Invocation& invocation, const CredentialsWork& work) {
  const Environment& environment = invocation.environment;
  const config::Folders folders = TRY(config::Folders::locate(environment));
  const config::Settings settings =
      TRY(config::load_settings(folders, environment, invocation.words.settings));
  const github::Host host = TRY(github::Host::parse(settings.host));
  const auto http = github::curl_http(
      github::Network::from(environment, std::chrono::seconds(settings.timeout_seconds)));
  const credentials::Dependencies means{
      {.settings = settings, .folders = folders, .environment = environment, .can_log_in = false},
      host,
      *http,
      invocation.redactor};
  credentials::CredentialProvider credential_provider(means);
  return work(means, credential_provider);
}

}  // namespace hubward::cli
