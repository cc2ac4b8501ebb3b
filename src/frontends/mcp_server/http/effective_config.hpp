// The effective configuration is the operator's settings, narrowed by a key and a request.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "frontends/mcp_server/capabilities.hpp"
#include "frontends/mcp_server/http/request_options.hpp"
#include "frontends/service/keys.hpp"

namespace hubward::mcp_http {

struct EffectiveConfig {
  config::Settings settings;
  mcp_server::Capabilities capabilities;
};

/// A configuration holds no caller's data, so callers with the same options share one.
class EffectiveConfigs {
 public:
  EffectiveConfigs(const config::Settings& settings, config::Translations texts,
                   const Environment& environment)
      : settings_(settings), texts_(std::move(texts)), environment_(environment) {}

  /// A caller without a key passes an empty one. Fails only for a tool that does not exist.
  Result<std::shared_ptr<const EffectiveConfig>> find(const RequestOptions& options,
                                                      const service::Key& key);

 private:
  const config::Settings& settings_;
  config::Translations texts_;
  const Environment& environment_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const EffectiveConfig>> cache_;
};

}  // namespace hubward::mcp_http
