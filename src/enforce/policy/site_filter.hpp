// Decides which sites a sandboxed program may reach. A site is `host` for the ports 80 and 443, and
// `host:port` for any other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::policy {

struct SiteFilter {
  /// A pattern is a site or `*.domain`, or else `@models` or `@registries` for a built-in list.
  using Patterns = std::vector<std::string>;

  /// The user has named these sites, so they may also be on a private network.
  Patterns named;
  /// Unless this list is empty, a site has to be on it.
  Patterns only;

  static bool is_pattern(std::string_view text);

  [[nodiscard]] bool is_blocked(std::string_view site) const;
  [[nodiscard]] bool is_named(std::string_view site) const;
  /// Returns whether the site stays open after private data has been read.
  [[nodiscard]] bool is_trusted(std::string_view site) const;
};

}  // namespace hubward::policy
