// This policy checks the Host and Origin headers, and describes the server to OAuth clients.
#pragma once

#include <optional>

#include "base/config/settings.hpp"
#include "protocols/github/host.hpp"
#include "protocols/http/server.hpp"

namespace hubward::mcp_http {

inline constexpr std::string_view metadata_path = "/.well-known/oauth-protected-resource";

class OriginPolicy {
 public:
  static Result<OriginPolicy> create(const config::Settings& settings, const github::Host& github,
                                     const http::Server& listener);

  /// Refuses web pages that come by DNS rebinding or from an origin that is not allowed.
  [[nodiscard]] std::optional<http::Response> check_origin(const http::Request& request) const;
  /// Returns the headers that let an allowed page read the reply, or none without an Origin.
  [[nodiscard]] static http::Headers cors_headers(const http::Request& request);

  /// Returns "" or a path such as "/github".
  [[nodiscard]] const std::string& base_path() const { return base_path_; }
  /// Returns RFC 9728's document, for a request below `metadata_path`.
  [[nodiscard]] http::Response metadata(const http::Request& request) const;
  /// Returns the URL of the metadata document, for a request to the MCP endpoint.
  [[nodiscard]] std::string metadata_url(const http::Request& request) const;

 private:
  [[nodiscard]] bool is_allowed_host(const github::Url& addressed) const;
  [[nodiscard]] std::string base_url(const http::Request& request) const;
  [[nodiscard]] std::string external_path(std::string_view path) const;

  std::string scheme_;
  std::string base_url_;
  std::string base_path_;
  std::string authorization_server_;
  std::vector<std::string> scopes_;
  std::vector<std::string> names_;
  std::vector<std::string> origins_;
  bool is_on_loopback_ = true;
  bool trusts_proxy_ = false;
};

}  // namespace hubward::mcp_http
