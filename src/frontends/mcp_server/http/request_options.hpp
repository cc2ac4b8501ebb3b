// What a request asks for through github-mcp-server's paths and headers.
#pragma once

#include <optional>

#include "base/config/settings.hpp"
#include "protocols/http/exchange.hpp"

namespace hubward::team {

struct RequestOptions {
  /// Nothing unless it is `[/x/TOOLSET][/readonly][/insiders]`, perhaps below `/mcp` or
  /// `base_path`.
  static std::optional<RequestOptions> in_path(std::string_view path, std::string_view base_path);

  /// A toolset in the path beats the header's.
  void add_headers(const http::Request& request);

  config::Names toolsets;
  config::Names tools;
  config::Names excluded_tools;
  config::Names features;
  bool read_only = false;
  bool lockdown = false;
  bool insiders = false;
};

}  // namespace hubward::team
