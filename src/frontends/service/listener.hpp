// `hubward http` and `hubward gateway` listen by the same settings, and answer the same probes.
#pragma once

#include "base/config/runtime.hpp"
#include "protocols/http/server.hpp"
#include "store/store.hpp"

namespace hubward::service {

inline constexpr std::string_view health_path = "/healthz";
inline constexpr std::string_view readiness_path = "/readyz";
inline constexpr std::string_view metrics_path = "/metrics";

/// Warns if callers' secrets would cross a network unencrypted.
Result<std::unique_ptr<http::Server>> listen(const config::Runtime& runtime);

http::Response healthy();
/// This function reads the store, so it may block.
http::Response readiness(store::Store& store);

}  // namespace hubward::service
