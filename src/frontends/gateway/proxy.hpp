// The proxy serves each client's connection. It opens TLS for GitHub's hosts and judges each
// request within; anything else goes through unread.
#pragma once

#include <mutex>

#include "frontends/gateway/client.hpp"
#include "frontends/gateway/site_gate.hpp"
#include "frontends/gateway/state.hpp"
#include "frontends/service/metrics.hpp"
#include "protocols/github/dial.hpp"
#include "protocols/net/certificate_authority.hpp"

namespace hubward::gateway {

struct ProxyOptions {
  net::CertificateAuthority authority;
  std::unique_ptr<Clients> clients;
  /// A client may give its secret in place of a token, and not only as the proxy's password.
  bool takes_secret_as_token = false;
  /// Tunnels may lead to these addresses.
  github::Destinations destinations = github::Destinations::public_only;
};

class Proxy {
 public:
  Proxy(State& state, ProxyOptions options) : state_(state), options_(std::move(options)) {}

  /// This is `http::Handlers::serve_proxy`.
  void serve(std::unique_ptr<net::Stream> stream, const std::stop_token& draining);

  [[nodiscard]] std::size_t callers() const { return options_.clients->count(); }

  service::Metrics metrics;
  std::atomic<std::size_t> open_requests = 0;

 private:
  class Connection;

  Result<net::TlsContext> tls_context();

  State& state_;
  ProxyOptions options_;
  SiteGate site_gate_{state_};
  std::once_flag tls_flag_;
  Result<net::TlsContext> tls_context_;
};

}  // namespace hubward::gateway
