#include "classify/github/wire.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "classify/github/route.hpp"

namespace hubward::classify {
namespace {

bool is_plain_url_text(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c < '\x7F' && c != '#'; });
}

Result<> check_path(std::string_view path) {
  if (!path.starts_with('/') || !is_plain_url_text(path) || contains(path, '\\')) {
    return bad_request("its path has a character that has to be percent-encoded");
  }
  const std::string decoded = percent_decoded(path);
  if (!is_utf8(decoded) || contains(decoded, '\0'))
    return bad_request("its path is not UTF-8 text");
  const auto is_dots = [](std::string_view segment) {
    return is_among(take_until(segment, ';'), ". ..");
  };
  if (contains(path, "//") || std::ranges::any_of(split(decoded, '/'), is_dots)) {
    return bad_request("its path has an empty segment or a dot segment");
  }
  return {};
}

Result<> check_query(std::string_view query) {
  if (!is_plain_url_text(query) || !is_utf8(percent_decoded(query))) {
    return bad_request("its query is not percent-encoded UTF-8");
  }
  // Some servers also split a query at semicolons.
  if (contains(query, ';')) return bad_request("its query has a semicolon that is not encoded");
  for (std::string_view parameter : split(query, '&')) {
    const std::string name = lowered(percent_decoded(take_until(parameter, '=')));
    if (name == "_method") return bad_request("it overrides its method");
    if (is_among(name, "access_token client_secret"))
      return bad_request("its query holds a credential");
  }
  return {};
}

Result<WireTarget> api_target(std::string_view method, std::string_view path,
                              std::string_view query) {
  const Route route = parse_route(path).front();
  if (route.segments.empty() || !route.scope.empty() ||
      !lowered(route.segments.front()).starts_with("graphql")) {
    return WireTarget{Service::rest};
  }
  if (method != "POST" || !query.empty() || !route.match("/graphql")) {
    return bad_request("GraphQL has to be a POST, with all its parameters in the body");
  }
  return WireTarget{Service::graphql};
}

/// Reads `OWNER/NAME` off the front of `path`.
WireTarget take_repository(std::string_view& path, Service service) {
  consume_prefix(path, "/");
  const std::string owner = percent_decoded(take_until(path, '/'));
  const std::string whole = percent_decoded(take_until(path, '/'));
  std::string_view name = whole;
  consume_suffix(name, ".git");
  const bool is_wiki = consume_suffix(name, ".wiki");
  return {service, repository_name(owner, name), is_wiki};
}

Result<WireTarget> web_target(std::string_view method, std::string_view path,
                              std::string_view query) {
  WireTarget target = take_repository(path, Service::page);
  if (target.repository.empty()) return target;
  if (method == "GET" && path == "info/refs") {
    if (!is_among(query, "service=git-upload-pack service=git-receive-pack")) {
      return bad_request("only git's smart protocol is supported");
    }
    target.service = query.ends_with("upload-pack") ? Service::fetch_refs : Service::push_refs;
  } else if (method == "POST" && query.empty()) {
    if (path == "git-upload-pack") target.service = Service::fetch;
    if (path == "git-receive-pack") target.service = Service::push;
    if (path == "info/lfs/objects/batch") target.service = Service::lfs_batch;
  }
  if (path == "info/lfs/locks" || path.starts_with("info/lfs/locks/"))
    target.service = Service::lfs_locks;
  return target;
}

/// In valid JSON, each colon outside a string follows a key.
std::size_t count_keys(std::string_view json) {
  std::size_t count = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '\\') {
      ++at;
    } else if (json[at] == '"') {
      is_in_string = !is_in_string;
    } else if (json[at] == ':' && !is_in_string) {
      ++count;
    }
  }
  return count;
}

std::size_t count_members(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t count = value.is_object() ? value.size() : 0;
  for (const Json& child : value) count += count_members(child);
  return count;
}

}  // namespace

Result<WireTarget> find_target(Site site, std::string_view method, std::string_view path,
                               std::string_view query) {
  if (!is_among(method, "GET HEAD OPTIONS POST PUT PATCH DELETE")) {
    return bad_request(fmt::format("GitHub has no method {}", abridged(method)));
  }
  TRY(check_path(path));
  TRY(check_query(query));
  if (site == Site::enterprise_server) {
    site = Site::web;
    if (path == "/api/v3" || path.starts_with("/api/v3/") || path == "/api/graphql")
      site = Site::api;
    if (path.starts_with("/api/uploads/")) site = Site::uploads;
    if (path.starts_with("/raw/") || path.starts_with("/codeload/")) {
      site = Site::files;
      path.remove_prefix(path.find('/', 1));
    }
  }
  if (site == Site::api) return api_target(method, path, query);
  if (site == Site::uploads) return WireTarget{Service::upload};
  if (site == Site::web) return web_target(method, path, query);
  const WireTarget target = take_repository(path, Service::file);
  return is_among(method, "GET HEAD") && !target.repository.empty() ? target : WireTarget();
}

Result<Json> parse_strict_json(std::string_view body) {
  if (trim(body).empty()) return Json();
  Result<Json> value = parse_json(body);
  if (!value) return bad_request("its body has to be JSON, but has " + value.error().cause);
  if (count_members(*value) != count_keys(body))
    return bad_request("its JSON has the same key twice");
  if (value->is_object() && value->contains("_method"))
    return bad_request("it overrides its method");
  return value;
}

Failure bad_request(std::string cause) {
  return fail(Error{ErrorKind::usage,
                    "hubward does not send this request, since " + std::move(cause), "", 400});
}

}  // namespace hubward::classify
