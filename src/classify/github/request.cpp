#include "classify/github/request.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "classify/github/graphql.hpp"
#include "classify/github/operation.hpp"
#include "classify/github/route.hpp"
#include "classify/github/search.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify {
namespace {

using policy::Actions;
using policy::Effect;

/// A read of one of these shows nothing of any repository.
constexpr std::string_view routes_of_no_repository =
    "user|users|org user/emails|public_emails|orgs|followers|following|social_accounts/** "
    "user/keys|gpg_keys|ssh_signing_keys/** / /search/users|topics /app "
    "/gists|rate_limit|meta|zen|octocat|emojis|versions|licenses|gitignore/** "
    "/codes_of_conduct|advisories/**";

/// These routes return private data even in a public repository, or data from any repository.
constexpr std::string_view routes_of_private_data =
    "repo|org|enterprise/secret-scanning|code-scanning|code-quality|dependabot|security-advisories/"
    "** "
    "repo/collaborators|invitations/** org/teams|issues|issue-types|issue-fields|invitations/** "
    "team/** user|org/migrations/** users/events|received_events users/events/orgs/** "
    "user/issues|teams /issues /notifications/**";

/// Calls `matches` with each entry of a list between commas, until one does.
bool any_entry(std::string_view list, const auto& matches) {
  while (!list.empty()) {
    if (matches(trim(take_until(list, ',')))) return true;
  }
  return false;
}

/// Quotes each unknown part outside a string, as in `{"line": $N}`, so that the JSON parses.
std::string with_unknown_quoted(std::string_view text) {
  std::string result;
  bool is_in_string = false;
  bool is_escaped = false;
  bool is_quoting = false;
  for (const char c : text) {
    const bool needs_quotes = shell::is_unknown(c) && !is_in_string;
    if (std::exchange(is_quoting, needs_quotes) != needs_quotes) result += '"';
    result += c;
    if (c == '"' && !is_escaped) is_in_string = !is_in_string;
    is_escaped = c == '\\' && !is_escaped;
  }
  return is_quoting ? result + '"' : result;
}

void restore_unknown_in(Json& value) {
  if (value.is_string()) restore_unknown(value.get_ref<std::string&>());
  if (value.is_array()) std::ranges::for_each(value, restore_unknown_in);
  if (!value.is_object()) return;
  Json restored = Json::object();
  for (const auto& [key, child] : value.items()) {
    std::string name = key;
    restore_unknown(name);
    restore_unknown_in(restored[name] = std::move(child));
  }
  value = std::move(restored);
}

std::string target_of(const Route& route) {
  for (const std::string_view pattern :
       {"/agents/repos/{owner}/{name}/**", "user/starred/{owner}/{name}"}) {
    if (const auto names = route.match(pattern)) {
      return repository_name(names->front().second, names->back().second);
    }
  }
  const bool is_of_profile =
      route.scope == "users" && !route.match("users/repos|projects|projectsV2|packages/**");
  return is_of_profile ? "" : route.target;
}

Actions classify_read(const Route& route, const Parameters& parameters) {
  const auto matches = [&](std::string_view pattern) { return route.match(pattern).has_value(); };
  // An unknown login may hold further segments.
  const bool is_named = !is_among(route.scope, "users org") || !route.target.empty();
  if (is_named && std::ranges::any_of(split(routes_of_no_repository, ' '), matches)) return {};

  Actions actions;
  for (const std::string& query :
       matches("/search/**") ? parameters.all("q") : std::vector<std::string>()) {
    std::set<std::string> scopes = search_scopes(query);
    if (scopes.empty()) scopes.insert("");
    for (const std::string& scope : scopes) {
      actions.push_back(read_of(
          scope, matches("/search/code|commits|issues") && may_find_private_data(scope, query)));
    }
  }
  if (actions.empty())
    actions.push_back(read_of(target_of(route),
                              std::ranges::any_of(split(routes_of_private_data, ' '), matches)));
  return actions;
}

std::optional<Actions> listed_write(std::string_view method, const Route& route,
                                    const Parameters& parameters) {
  for (const Operation& operation : operations()) {
    std::optional<Captures> captures;
    const bool is_listed = any_entry(operation.routes, [&](std::string_view entry) {
      const std::string_view methods = take_until(entry, ' ');
      if (methods != "*" && !is_among(method, replace_all(methods, "|", " "))) return false;
      return (captures = route.match(entry)).has_value();
    });
    if (!is_listed || !captures) continue;
    Parameters bound = parameters;
    for (auto& [name, value] : *captures) bound.bind(name, std::move(value));
    return apply(operation, target_of(route), bound, parameters.text());
  }
  // GitHub takes a POST for a PATCH where the route has no POST of its own.
  return method == "POST" ? listed_write("PATCH", route, parameters) : std::nullopt;
}

Actions classify_write(const std::string& method, std::string_view path,
                       const std::vector<Route>& candidates, const Parameters& parameters) {
  const std::string target = target_of(candidates.back());
  Actions actions;
  if (method == "DELETE" || !shell::is_known(method)) {
    actions.push_back({.effect = Effect::rest_delete, .repository = target});
    if (method != "DELETE") actions.back().uncertainty = "the method is known only when it runs";
  }
  bool is_listed = false;
  for (const Route& route : candidates) {
    std::optional<Actions> listed = listed_write(method, route, parameters);
    // `repos/$REPO/issues` is not also a request about a repository with the name "issues".
    if (!listed || (is_listed && route.segments.empty())) continue;
    std::ranges::move(*listed, std::back_inserter(actions));
    is_listed = true;
  }
  if (is_listed && !candidates.front().is_ambiguous) return actions;

  Actions unlisted = unlisted_write(fmt::format("{} {}", method, path), target, parameters.text());
  // With only the names unknown, the route is certainly not listed.
  const auto is_known = [](const std::string& segment) { return shell::is_known(segment); };
  if (shell::is_known(method) && std::ranges::all_of(candidates.back().segments, is_known)) {
    unlisted.back().uncertainty.clear();
  }
  std::ranges::move(unlisted, std::back_inserter(actions));
  return actions;
}

}  // namespace

Json parse_body(std::string_view text) {
  if (trim(text).empty()) return {};
  const std::string_view json = without_byte_order_mark(text);
  if (shell::is_known(json)) return parse_json(json).value_or(Json(text));
  Result<Json> body = parse_json(with_unknown_named(with_unknown_quoted(json)));
  if (!body) return text;
  restore_unknown_in(*body);
  return *std::move(body);
}

Actions classify_request(const ApiRequest& request) {
  const std::vector<Route> candidates = parse_route(request.path);
  const Parameters parameters(request.body, request.query);
  std::string method = request.method;
  for (char& c : method) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;

  if (is_among(method, "GET HEAD OPTIONS")) return classify_read(candidates.back(), parameters);
  if (method == "POST" && candidates.front().match("/graphql"))
    return classify_graphql(parameters, request.nodes);
  // Some servers let a POST name another method, so the row for the POST cannot be trusted.
  if (parameters.has("_method")) method = {shell::unknown::text};
  return classify_write(method, request.path, candidates, parameters);
}

Actions classify_gh_write(std::string_view command, const std::string& repository,
                          const Parameters& parameters, std::string text) {
  for (const Operation& operation : operations()) {
    if (any_entry(operation.commands, [&](std::string_view entry) { return entry == command; })) {
      return apply(operation, repository, parameters, std::move(text));
    }
  }
  return unlisted_write(fmt::format("gh {}", command), repository, std::move(text));
}

}  // namespace hubward::classify
