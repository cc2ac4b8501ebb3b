#include "frontends/mcp_server/http/serve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/mcp_server/clone_setup.hpp"
#include "frontends/mcp_server/http/router.hpp"
#include "frontends/mcp_server/http/store.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_facts_of_a_broker = 100'000;
constexpr std::size_t budget_for_replies = 64_MiB;

Result<http::Options> listener_options(const config::Settings& settings,
                                       const config::Folders& folders) {
  const std::int64_t port = parse_integer(settings.port).value_or(-1);
  if (port < 0 || port > UINT16_MAX) {
    return fail(Fault::usage,
                fmt::format("--port or GITHUB_PORT must be a number from 0 to 65535, not \"{}\"",
                            abridged(settings.port)));
  }
  if (settings.tls_certificate.empty() && !settings.tls_key.empty())
    return fail(Fault::usage, "--tls-key needs --tls-cert");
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

/// Nothing of this machine's is served, and no two callers' clones lie in one folder.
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

/// A lasting fault, such as an unwritable log, would otherwise be told for each request.
Notify once_a_minute(Notify warn) {
  struct Last {
    std::mutex mutex;
    std::string text;
    SteadyClock::time_point time;
  };
  return [warn = std::move(warn), last = std::make_shared<Last>()](std::string_view text) {
    const std::scoped_lock lock(last->mutex);
    if (text == last->text && SteadyClock::now() - last->time < std::chrono::minutes(1)) return;
    last->text = text;
    last->time = SteadyClock::now();
    warn(text);
  };
}

Result<Brokerage> brokerage_for(const Commons& commons) {
  auto connection = std::make_unique<credentials::GitHubSession>(commons.surroundings, commons.host,
                                                                 "", http::most_running_handlers);
  const credentials::Kind kind = TRY(connection->keyring.choice_for(github::Access::read)).kind;
  if (kind == credentials::Kind::none || kind == credentials::Kind::oauth) {
    return fail(Fault::usage, "a broker needs a credential of its own, other than an OAuth login",
                std::string(credentials::how_to_give_one));
  }
  TRY(connection->keyring.get(github::Access::read, Deadline(std::chrono::minutes(1))));
  auto shelf =
      TRY(server::shelf_for(commons.surroundings, server::clone_cache(commons.surroundings),
                            connection->host, connection->keyring, connection->network));
  return Brokerage{std::move(connection), std::move(shelf),
                   state::memory_store(most_facts_of_a_broker)};
}

Result<Commons> commons_for(const config::Surroundings& surroundings) {
  const config::Settings& settings = surroundings.settings;
  Commons commons{.surroundings = surroundings,
                  .network = github::Network::from(surroundings.environment,
                                                   std::chrono::seconds(settings.timeout_seconds)),
                  .cache = std::make_shared<github::EtagCache>(budget_for_replies)};
  commons.host = TRY(github::Host::parse(settings.host));
  commons.network.most_idle_connections = http::most_running_handlers;
  commons.http = github::curl_http(commons.network);
  commons.store = TRY(open_store(settings, surroundings.folders, surroundings.redactor));
  commons.book = TRY(server::sound_rulebook(surroundings));
  if (!settings.repository.empty()) TRY(commons.host.parse_repository(settings.repository));
  if (settings.is_broker) commons.brokerage = TRY(brokerage_for(commons));
  TRY(examine_store(settings, surroundings.warn));
  return commons;
}

}  // namespace

Result<> serve(const config::Surroundings& surroundings, const std::stop_token& shutdown,
               const Notify& announce, const mcp::Tap& tap) {
  const auto& [environment, folders, given, redactor, warn, flags] = surroundings;
  const config::Settings settings = without_local_paths(given, warn);
  http::Options options = TRY(listener_options(settings, folders));
  TRY(server::select_offer(settings, warn));
  Views views(settings, TRY(config::Texts::load(folders, environment)), environment);
  Commons commons =
      TRY(commons_for({environment, folders, settings, redactor, once_a_minute(warn), flags}));
  commons.rules = std::make_unique<server::LiveRules>(surroundings);

  const std::unique_ptr<http::Server> listener = TRY(http::Server::listen(std::move(options)));
  if (!listener->is_on_loopback() && settings.tls_certificate.empty() &&
      !settings.base_url.starts_with("https://")) {
    warn(
        "callers' secrets will cross the network unencrypted. Give --tls-cert, or put a proxy with "
        "TLS in front.");
  }
  Front front(commons, TRY(Site::of(settings, commons.host, *listener)), views, *listener, tap);
  announce(listener->origin() + "/mcp");
  listener->run(front.handlers(), shutdown);
  return {};
}

}  // namespace hubward::team
