// The router finds each HTTP request's route and caller, and applies the caller's limits.
#pragma once

#include "frontends/mcp_server/http/effective_config.hpp"
#include "frontends/mcp_server/http/origin_policy.hpp"
#include "frontends/mcp_server/http/tenants.hpp"
#include "frontends/service/metrics.hpp"

namespace hubward::mcp_http {

class Router {
 public:
  Router(SharedState& shared, OriginPolicy origin_policy, EffectiveConfigs& configs,
         const http::Server& listener, mcp::MessageLogger logger)
      : shared_(shared),
        settings_(shared.runtime.settings),
        origin_policy_(std::move(origin_policy)),
        configs_(configs),
        listener_(listener),
        logger_(std::move(logger)) {}

  [[nodiscard]] http::Handlers handlers();

 private:
  [[nodiscard]] std::optional<http::Response> precheck(const http::Request& request) const;
  [[nodiscard]] std::optional<http::Response> precheck_route(const http::Request& request) const;
  [[nodiscard]] http::Response unauthorized(const http::Request& request,
                                            std::string_view why) const;
  void serve(http::Exchange& exchange);
  void serve_caller(http::Exchange& exchange, Tenant& tenant, const service::Key& key);
  [[nodiscard]] std::optional<http::Response> scope_challenge(
      const http::Request& http_request, const mcp::Request& request, const Tenant& tenant,
      const EffectiveConfig& effective) const;

  SharedState& shared_;
  const config::Settings& settings_;
  OriginPolicy origin_policy_;
  EffectiveConfigs& configs_;
  const http::Server& listener_;
  mcp::MessageLogger logger_;
  service::Keys keys_{{*shared_.store}};
  Tenants tenants_;
  service::Metrics metrics_;
  std::atomic<std::size_t> open_requests_ = 0;
};

}  // namespace hubward::mcp_http
