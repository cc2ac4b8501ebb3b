#include "frontends/mcp_server/http/serve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/mcp_server/clone_setup.hpp"
#include "frontends/mcp_server/http/router.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_facts_of_a_broker = 100'000;
constexpr std::size_t budget_for_replies = 64_MiB;

Result<http::Options> listener_options(const config::Settings& settings,
                                       const config::Folders& folders) {
  const std::int64_t port = parse_integer(settings.port).value_or(-1);
  if (port < 0 || port > UINT16_MAX) {
    return fail(ErrorKind::usage,
                fmt::format("--port or GITHUB_PORT must be a number from 0 to 65535, not \"{}\"",
                            abridged(settings.port)));
  }
  if (settings.tls_certificate.empty() && !settings.tls_key.empty())
    return fail(ErrorKind::usage, "--tls-key needs --tls-cert");
  const auto file = [&](const std::string& typed) {
    return typed.empty() ? Path() : folders.resolve(typed);
  };
  return http::Options{.host = settings.listen_host,
                       .port = static_cast<std::uint16_t>(port),
                       .certificate = file(settings.tls_certificate),
                       .key = file(settings.tls_key),
                       .most_body_bytes = static_cast<std::size_t>(settings.most_body_bytes),
                       .most_connections = static_cast<std::size_t>(settings.most_connections),
                       .header_time = settings.header_time,
                       .drain_time = settings.drain_time};
}

/// The server never serves local files, and never puts two callers' clones in one folder.
config::Settings without_local_paths(config::Settings settings, const Notify& warn) {
  if (server::is_local_path(settings.repository)) {
    warn("GITHUB_REPO is a local path, and those are never served over HTTP.");
    settings.repository.clear();
  }
  if (!settings.is_broker && !settings.clone_path.empty()) {
    warn("GITHUB_CLONE_PATH has no effect, since each caller gets a clone of their own.");
    settings.clone_path.clear();
  }
  if (std::ranges::count(settings.toolsets.value_or(config::Names()), "workspace") > 0) {
    warn("the toolset workspace is never served over HTTP.");
  }
  return settings;
}

Result<BrokerState> broker_state_for(const SharedState& shared_state) {
  auto connection = std::make_unique<credentials::GitHubSession>(
      shared_state.runtime, shared_state.host, "", http::most_running_handlers);
  const credentials::Kind kind =
      TRY(connection->credential_provider.choice_for(github::Access::read)).kind;
  if (kind == credentials::Kind::none || kind == credentials::Kind::oauth) {
    return fail(ErrorKind::usage,
                "a broker needs a credential of its own, other than an OAuth login",
                std::string(credentials::how_to_give_one));
  }
  TRY(connection->credential_provider.get(github::Access::read, Deadline(std::chrono::minutes(1))));
  auto clones = TRY(server::clone_registry_for(
      shared_state.runtime, server::clone_cache(shared_state.runtime), connection->host,
      connection->credential_provider, connection->network));
  return BrokerState{std::move(connection), std::move(clones),
                     store::memory_store(most_facts_of_a_broker)};
}

Result<SharedState> shared_state_for(const config::Runtime& runtime) {
  const config::Settings& settings = runtime.settings;
  SharedState shared_state{.runtime = runtime,
                           .network = github::Network::from(
                               runtime.environment, std::chrono::seconds(settings.timeout_seconds)),
                           .cache = std::make_shared<github::EtagCache>(budget_for_replies)};
  shared_state.host = TRY(github::Host::parse(settings.host));
  shared_state.network.most_idle_connections = http::most_running_handlers;
  shared_state.http = github::curl_http(shared_state.network);
  shared_state.store = TRY(store::open_store(settings, runtime.folders, runtime.redactor));
  shared_state.book = TRY(server::load_rules_strict(runtime));
  if (!settings.repository.empty()) TRY(shared_state.host.parse_repository(settings.repository));
  if (settings.is_broker) shared_state.broker_state = TRY(broker_state_for(shared_state));
  TRY(store::examine_store(settings, runtime.warn));
  return shared_state;
}

}  // namespace

Result<> serve(const config::Runtime& runtime, const std::stop_token& shutdown,
               const Notify& announce, const mcp::MessageLogger& tap) {
  const Notify& warn = runtime.warn;
  const config::Settings settings = without_local_paths(runtime.settings, warn);
  http::Options options = TRY(listener_options(settings, runtime.folders));
  TRY(server::select_tools(settings, warn));
  EffectiveConfigs views(settings,
                         TRY(config::Translations::load(runtime.folders, runtime.environment)),
                         runtime.environment);
  SharedState shared_state = TRY(shared_state_for(runtime.with(settings)));
  shared_state.rules = std::make_unique<server::LiveRules>(runtime);

  const std::unique_ptr<http::Server> listener = TRY(http::Server::listen(std::move(options)));
  if (!listener->is_on_loopback() && settings.tls_certificate.empty() &&
      !settings.base_url.starts_with("https://")) {
    warn(
        "callers' secrets will cross the network unencrypted. Give --tls-cert, or put a proxy with "
        "TLS in front.");
  }
  Router front(shared_state, TRY(OriginPolicy::of(settings, shared_state.host, *listener)), views,
               *listener, tap);
  announce(listener->origin() + "/mcp");
  listener->run(front.handlers(), shutdown);
  return {};
}

}  // namespace hubward::team
