#pragma once

#include "frontends/gateway/proxy.hpp"
#include "protocols/http/server.hpp"

namespace hubward::gateway {

/// Serves until `shutdown` is requested and the open requests are answered. Beside the proxy, the
/// listener has the health routes, the metrics and the CA's certificate.
void serve(State& state, http::Server& listener, ProxyOptions options,
           const std::stop_token& shutdown);

}  // namespace hubward::gateway
