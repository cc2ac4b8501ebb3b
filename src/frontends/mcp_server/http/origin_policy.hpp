// The names by which the server may be addressed, and what it tells OAuth clients of itself.
#pragma once

#include <optional>

#include "base/config/settings.hpp"
#include "protocols/github/host.hpp"
#include "protocols/http/server.hpp"

namespace hubward::team {

inline constexpr std::string_view metadata_path = "/.well-known/oauth-protected-resource";

class OriginPolicy {
 public:
  static Result<OriginPolicy> of(const config::Settings& settings, const github::Host& github,
                                 const http::Server& listener);

  /// A web page can reach a loopback server by a name that it controls, or from its own origin.
  [[nodiscard]] std::optional<http::Response> check_origin(const http::Request& request) const;
  /// What lets an admitted page read the reply; nothing if the request is from no page.
  [[nodiscard]] static http::Headers headers_for_page(const http::Request& request);

  /// "" or such as "/github".
  [[nodiscard]] const std::string& base_path() const { return base_path_; }
  /// RFC 9728's document, for a request below `metadata_path`.
  [[nodiscard]] http::Response metadata(const http::Request& request) const;
  /// Where that is, for a request to the endpoint.
  [[nodiscard]] std::string metadata_url(const http::Request& request) const;

 private:
  [[nodiscard]] bool is_our_name(const github::Url& addressed) const;
  [[nodiscard]] std::string base_url(const http::Request& request) const;
  [[nodiscard]] std::string outward(std::string_view path) const;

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

}  // namespace hubward::team
