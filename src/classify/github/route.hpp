// The path of a REST request, normalised, and split into what it is about and what it asks for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hubward::classify {

/// The parts of a path that a pattern names, such as `{branch}`.
using Captures = std::vector<std::pair<std::string_view, std::string>>;

struct Route {
  /// "repo", "org", "team", "enterprise", "users" for a named user, "user" for the token's own, or
  /// "" for a path of none of them.
  std::string_view scope;
  /// `owner/name` or a login. It is "" if the path has an id or an unknown word in that place.
  std::string target;
  /// The number in `repositories/ID`, as GitHub's redirects have it; or "".
  std::string repository_id;
  /// The decoded segments after the scope.
  std::vector<std::string> segments;
  /// A server may read the path otherwise, since decoding it gave `.` or `..`.
  bool is_ambiguous = false;

  /// A pattern is a scope and then segments, as in `repo|org/hooks/{id}`. `a|b` matches either word
  /// in any letter case, `{name}` one segment, `#` a number, `{name...}` one or more segments to
  /// the end, and `**` whatever is left.
  [[nodiscard]] std::optional<Captures> match(std::string_view pattern) const;
};

/// Gives two readings if an unknown word may be either `OWNER` or `OWNER/NAME`, and otherwise one.
std::vector<Route> parse_route(std::string_view path);

/// Gives `owner/name`, or "" unless both are valid names.
std::string repository_name(std::string_view owner, std::string_view name);
/// Gives the login, or "" unless it is a valid name.
std::string account_name(std::string_view login);

}  // namespace hubward::classify
