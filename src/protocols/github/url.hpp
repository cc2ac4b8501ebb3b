#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::github {

/// An http or https URL, taken apart by the same parser that later requests it.
struct Url {
  std::string scheme;
  std::string host;  ///< In lower case; an IPv6 address has its brackets.
  std::string port;  ///< Empty for the scheme's own.
  std::string path;
  std::string query;
  bool has_credentials = false;

  /// `text` may be relative if there is a `base`.
  static std::optional<Url> parse(std::string_view text, const Url* base = nullptr);

  [[nodiscard]] std::string origin() const;
  /// Without credentials or fragment.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_loopback() const;
};

}  // namespace hubward::github
