#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "protocols/github/url.hpp"

namespace hubward::github {

struct Repository {
  std::string owner;
  std::string name;

  [[nodiscard]] std::string full_name() const { return owner + '/' + name; }
};

/// Holds the base URLs of one GitHub server.
struct Host {
  Url web;  ///< This URL serves the web pages and git.
  Url api;  ///< This is the root of the REST API. The token goes only to this origin.

  /// Takes github.com, X.ghe.com or an Enterprise Server, with or without a scheme. Plain http is
  /// accepted for loopback only.
  static Result<Host> parse(std::string_view text);

  /// Takes `owner/name`, or the web, https or ssh address of a repository on this host.
  Result<Repository> parse_repository(std::string_view text) const;

  [[nodiscard]] Url graphql() const;
  /// Enterprise Server lags behind github.com, and lacks some features permanently.
  [[nodiscard]] bool is_enterprise_server() const { return !api.path.empty(); }
  [[nodiscard]] std::string git_url(const Repository& repository) const;
};

}  // namespace hubward::github
