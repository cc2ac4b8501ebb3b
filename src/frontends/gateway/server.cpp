#include "frontends/gateway/server.hpp"

#include "base/word_list.hpp"
#include "frontends/service/listener.hpp"

namespace hubward::gateway {
namespace {

constexpr std::string_view certificate_path = "/ca.pem";

}  // namespace

void serve(State& state, http::Server& listener, ProxyOptions options,
           const std::stop_token& shutdown) {
  const std::string certificate = options.authority.certificate;
  Proxy proxy(state, std::move(options));
  const auto answer_at_once = [&](const http::Request& request) -> std::optional<http::Response> {
    if (is_among(request.method, "GET HEAD")) {
      if (request.path == service::health_path) return service::healthy();
      if (request.path == service::readiness_path) return std::nullopt;
      if (request.path == service::metrics_path) {
        return proxy.metrics.page({listener.connections(), proxy.open_requests, proxy.callers()});
      }
      if (request.path == certificate_path)
        return http::Response{200, {{"Content-Type", "application/x-pem-file"}}, certificate};
    }
    return http::error_response(
        404, "this is a proxy. Name it in HTTPS_PROXY, and use GitHub's usual addresses");
  };
  listener.run(
      {.on_headers = answer_at_once,
       .serve =
           [&](http::Exchange& exchange) { exchange.respond(service::readiness(state.store)); },
       .on_status = std::bind_front(&service::Metrics::count_reply, &proxy.metrics),
       .serve_proxy = std::bind_front(&Proxy::serve, &proxy)},
      shutdown);
}

}  // namespace hubward::gateway
