// The router finds each HTTP request's route and caller, and applies the caller's limits.
#pragma once

#include "frontends/mcp_server/http/effective_config.hpp"
#include "frontends/mcp_server/http/metrics.hpp"
#include "frontends/mcp_server/http/origin_policy.hpp"
#include "frontends/mcp_server/http/tenants.hpp"

namespace hubward::team {

/// This limit keeps one caller from taking all the threads.
inline constexpr std::size_t most_open_requests_of_a_caller = 64;

class Router {
 public:
  Router(SharedState& shared_state, OriginPolicy site, EffectiveConfigs& views,
         const http::Server& listener, mcp::MessageLogger tap)
      : shared_state_(shared_state),
        settings_(shared_state.runtime.settings),
        site_(std::move(site)),
        views_(views),
        listener_(listener),
        tap_(std::move(tap)) {}

  [[nodiscard]] http::Handlers handlers();

 private:
  [[nodiscard]] std::optional<http::Response> screen(const http::Request& request) const;
  [[nodiscard]] std::optional<http::Response> screen_route(const http::Request& request) const;
  [[nodiscard]] http::Response unauthorized(const http::Request& request,
                                            std::string_view why) const;
  [[nodiscard]] http::Response readiness() const;
  void serve(http::Exchange& exchange);
  void serve_caller(http::Exchange& exchange, Tenant& tenant, const Key& key);
  [[nodiscard]] std::optional<http::Response> challenge(const http::Request& sent,
                                                        const mcp::Request& request,
                                                        const Tenant& tenant,
                                                        const EffectiveConfig& view) const;

  SharedState& shared_state_;
  const config::Settings& settings_;
  OriginPolicy site_;
  EffectiveConfigs& views_;
  const http::Server& listener_;
  mcp::MessageLogger tap_;
  Keys keys_{{*shared_state_.store}};
  Tenants tenants_;
  Metrics metrics_;
  std::atomic<std::size_t> open_requests_ = 0;
};

}  // namespace hubward::team
