#include "classify/github/route.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify {
namespace {

using Segments = std::span<const std::string>;

struct Scope {
  std::string_view first_segment;
  std::string_view name;
  /// Whether the second segment is a login, rather than an id or an enterprise's slug.
  bool has_login = false;
};

constexpr auto scopes_with_one_segment = std::to_array<Scope>({{"repositories", "repo"},
                                                               {"orgs", "org", true},
                                                               {"organizations", "org"},
                                                               {"users", "users", true},
                                                               {"teams", "team"},
                                                               {"enterprises", "enterprise"}});

bool is_dots(std::string_view segment) { return segment == "." || segment == ".."; }

std::vector<std::string> resolved_segments(std::string_view path, bool& is_ambiguous) {
  std::vector<std::string> segments;
  for (const std::string_view raw : split(path, '/')) {
    const std::string decoded = percent_decoded(raw);
    for (const std::string_view segment : split(decoded, '/')) {
      is_ambiguous |= is_dots(segment) && segment != raw;
      if (!is_dots(segment)) segments.emplace_back(segment);
      if (segment == ".." && !segments.empty()) segments.pop_back();
    }
  }
  return segments;
}

bool consume_segment(Segments& segments, std::string_view words) {
  if (segments.empty() || !is_among(lowered(segments.front()), words)) return false;
  segments = segments.subspan(1);
  return true;
}

/// An unknown word before `repos` is the API's address, as in `$API/repos/o/r`.
Segments without_api_prefix(Segments segments) {
  if (segments.size() > 1 && !shell::is_known(segments[0]) &&
      is_among(segments[1], "repos orgs user graphql")) {
    return segments.subspan(1);
  }
  if (consume_segment(segments, "api")) consume_segment(segments, "v3 uploads");
  return segments;
}

bool is_one_of(std::string_view word, std::string_view choices) {
  do {
    if (equal_ignoring_case(take_until(choices, '|'), word)) return true;
  } while (!choices.empty());
  return false;
}

bool may_be_a_number(std::string_view segment) {
  return std::ranges::all_of(segment, [](char c) { return is_digit(c) || shell::is_unknown(c); });
}

}  // namespace

std::optional<Captures> Route::match(std::string_view pattern) const {
  if (!is_one_of(scope, take_until(pattern, '/'))) return std::nullopt;
  Captures captures;
  Segments rest = segments;
  for (; !pattern.empty(); rest = rest.subspan(1)) {
    std::string_view part = take_until(pattern, '/');
    if (part == "**") return captures;
    if (rest.empty()) return std::nullopt;
    if (consume_prefix(part, "{") && consume_suffix(part, "}")) {
      if (consume_suffix(part, "...")) {
        captures.emplace_back(part, fmt::to_string(fmt::join(rest, "/")));
        return captures;
      }
      captures.emplace_back(part, rest.front());
    } else if (part == "#" ? !may_be_a_number(rest.front()) : !is_one_of(rest.front(), part)) {
      return std::nullopt;
    }
  }
  return rest.empty() ? std::optional(captures) : std::nullopt;
}

std::vector<Route> parse_route(std::string_view path) {
  bool is_ambiguous = false;
  const std::vector<std::string> all = resolved_segments(path, is_ambiguous);
  Segments segments = without_api_prefix(all);
  const auto route = [&](std::string_view scope, std::string target, std::size_t skipped) {
    return Route{
        .scope = scope,
        .target = std::move(target),
        .segments = {segments.begin() + static_cast<std::ptrdiff_t>(skipped), segments.end()},
        .is_ambiguous = is_ambiguous};
  };
  if (consume_segment(segments, "user")) return {route("user", "", 0)};
  if (segments.size() < 2) return {route("", "", 0)};

  if (equal_ignoring_case(segments[0], "repos")) {
    std::vector<Route> candidates;
    if (!shell::is_known(segments[1])) candidates.push_back(route("repo", "", 2));
    if (segments.size() > 2) {
      candidates.push_back(route("repo", repository_name(segments[1], segments[2]), 3));
    }
    if (!candidates.empty()) return candidates;
  }
  for (const auto& [first, name, has_login] : scopes_with_one_segment) {
    if (!equal_ignoring_case(segments[0], first)) continue;
    Route found = route(name, has_login ? account_name(segments[1]) : "", 2);
    if (name == "repo") found.repository_id = segments[1];
    return {found};
  }
  return {route("", "", 0)};
}

std::string account_name(std::string_view login) {
  const bool is_valid =
      is_alnum_or(login, "-_.") && login.find_first_not_of('.') != std::string::npos;
  return is_valid ? std::string(login) : "";
}

std::string repository_name(std::string_view owner, std::string_view name) {
  consume_suffix(name, ".git");
  if (account_name(owner).empty() || account_name(name).empty()) return {};
  return fmt::format("{}/{}", owner, name);
}

}  // namespace hubward::classify
