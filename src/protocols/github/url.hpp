#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::github {

/// Holds an http or https URL, as split by the same parser (libcurl's) that later requests it.
struct Url {
  std::string scheme;
  std::string host;  ///< The host is in lower case; an IPv6 address has its brackets.
  std::string port;  ///< The port is empty if it is the scheme's default.
  std::string path;
  std::string query;
  bool has_credentials = false;

  /// `text` may be relative if there is a `base`.
  static std::optional<Url> parse(std::string_view text, const Url* base = nullptr);

  [[nodiscard]] std::string origin() const;
  /// Returns the URL without credentials or fragment.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_loopback() const;
};

}  // namespace hubward::github
