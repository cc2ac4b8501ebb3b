// A route is the normalised path of a REST request, split into its target and the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hubward::classify {

/// Captures are the parts of a path that a pattern names, such as `{branch}`.
using Captures = std::vector<std::pair<std::string_view, std::string>>;

struct Route {
  /// The scope is "repo", "org", "team", "enterprise", "users" for a named user, "user" for the
  /// token's own, or "" for any other path.
  std::string_view scope;
  /// The target is `owner/name` or a login, or "" if the path has an id or an unknown word there.
  std::string target;
  /// The id is the number in `repositories/ID`, which GitHub's redirects use, or "".
  std::string repository_id;
  /// The segments follow the scope, and are decoded.
  std::vector<std::string> segments;
  /// A server may interpret the path differently, since decoding it gave `.` or `..`.
  bool is_ambiguous = false;

  /// A pattern is a scope and then segments, as in `repo|org/hooks/{id}`. `a|b` matches either word
  /// in any letter case, `{name}` one segment, `#` a number, `{name...}` one or more segments to
  /// the end, and `**` whatever is left.
  [[nodiscard]] std::optional<Captures> match(std::string_view pattern) const;
};

/// Returns two routes if an unknown word may be either `OWNER` or `OWNER/NAME`, and otherwise one.
std::vector<Route> parse_route(std::string_view path);

/// Returns `owner/name`, or "" unless both are valid names.
std::string repository_name(std::string_view owner, std::string_view name);
/// Returns the login, or "" unless it is a valid name.
std::string account_name(std::string_view login);

}  // namespace hubward::classify
