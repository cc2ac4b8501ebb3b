// A request selects these options through github-mcp-server's paths and headers.
#pragma once

#include <optional>

#include "base/config/settings.hpp"
#include "protocols/http/exchange.hpp"

namespace hubward::mcp_http {

struct RequestOptions {
  /// Returns nullopt unless the path is `[/x/TOOLSET][/readonly][/insiders]`, optionally below
  /// `/mcp` or `base_path`.
  static std::optional<RequestOptions> from_path(std::string_view path, std::string_view base_path);

  /// A toolset in the path overrides those in the header.
  void add_headers(const http::Request& request);

  config::Names toolsets;
  config::Names tools;
  config::Names excluded_tools;
  config::Names features;
  bool read_only = false;
  bool lockdown = false;
  bool insiders = false;
};

}  // namespace hubward::mcp_http
