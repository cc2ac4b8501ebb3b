#include "frontends/mcp_server/http/serve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "frontends/mcp_server/clone_setup.hpp"
#include "frontends/mcp_server/http/router.hpp"
#include "frontends/service/listener.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::mcp_http {
namespace {

constexpr std::size_t max_broker_cache_entries = 100'000;
constexpr std::size_t etag_cache_budget = 64_MiB;

/// The server never serves local files, and never puts two callers' clones in one folder.
config::Settings without_local_paths(config::Settings settings, const Notify& warn) {
  if (mcp_server::is_local_path(settings.default_repo)) {
    warn("GITHUB_REPO is a local path, and those are never served over HTTP.");
    settings.default_repo.clear();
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

Result<BrokerState> broker_state_for(const SharedState& shared) {
  auto session = std::make_unique<credentials::GitHubSession>(shared.runtime, shared.host, "",
                                                              http::max_running_handlers);
  const credentials::Kind kind =
      TRY(session->credential_provider.spec_for(github::Access::read)).kind;
  if (kind == credentials::Kind::none || kind == credentials::Kind::oauth) {
    return fail(ErrorKind::usage,
                "a broker needs a credential of its own, other than an OAuth login",
                std::string(credentials::credential_help));
  }
  TRY(session->credential_provider.get(github::Access::read, Deadline(std::chrono::minutes(1))));
  auto clones = TRY(mcp_server::clone_registry_for(
      shared.runtime, mcp_server::clone_cache(shared.runtime), session->host,
      session->credential_provider, session->network));
  return BrokerState{std::move(session), std::move(clones),
                     store::memory_store(max_broker_cache_entries)};
}

Result<SharedState> shared_state_for(const config::Runtime& runtime) {
  const config::Settings& settings = runtime.settings;
  SharedState shared{.runtime = runtime,
                     .network = github::Network::from(
                         runtime.environment, std::chrono::seconds(settings.timeout_seconds)),
                     .cache = std::make_shared<github::EtagCache>(etag_cache_budget)};
  shared.host = TRY(github::Host::parse(settings.host));
  shared.network.max_idle_connections = http::max_running_handlers;
  shared.http = github::curl_http(shared.network);
  shared.store = TRY(store::open_store(settings, runtime.folders, runtime.redactor));
  shared.rule_set = TRY(mcp_server::load_rules_strict(runtime));
  if (!settings.default_repo.empty()) TRY(shared.host.parse_repository(settings.default_repo));
  if (settings.is_broker) shared.broker = TRY(broker_state_for(shared));
  TRY(store::check_store(settings, runtime.warn));
  return shared;
}

}  // namespace

Result<> serve(const config::Runtime& runtime, const std::stop_token& shutdown,
               const Notify& announce, const mcp::MessageLogger& logger) {
  const Notify& warn = runtime.warn;
  const config::Settings settings = without_local_paths(runtime.settings, warn);
  TRY(mcp_server::select_tools(settings, warn));
  EffectiveConfigs configs(settings,
                           TRY(config::Translations::load(runtime.folders, runtime.environment)),
                           runtime.environment);
  SharedState shared = TRY(shared_state_for(runtime.with(settings)));
  shared.rules = std::make_unique<enforce::LiveRules>(runtime);

  const std::unique_ptr<http::Server> listener = TRY(service::listen(runtime));
  Router router(shared, TRY(OriginPolicy::create(settings, shared.host, *listener)), configs,
                *listener, logger);
  announce(listener->origin() + "/mcp");
  listener->run(router.handlers(), shutdown);
  return {};
}

}  // namespace hubward::mcp_http
