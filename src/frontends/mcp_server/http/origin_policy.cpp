#include "frontends/mcp_server/http/origin_policy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/mcp_server/scopes.hpp"
#include "tools/catalog.hpp"

namespace hubward::mcp_http {
namespace {

using github::Url;

/// Takes `NAME[:PORT]`.
std::optional<Url> parse_authority(std::string_view scheme, std::string_view authority) {
  return is_alnum_or(authority, "-_.:[]") ? Url::parse(fmt::format("{}://{}", scheme, authority))
                                          : std::nullopt;
}

Result<Url> parse_url_flag(std::string_view flag, std::string_view text) {
  std::optional<Url> url = Url::parse(text);
  if (url && !url->has_credentials && url->query.empty()) return *std::move(url);
  return fail(ErrorKind::usage,
              fmt::format("{} must be an address such as https://example.com", flag));
}

std::string without_last_slash(std::string_view text) {
  consume_suffix(text, "/");
  return std::string(text);
}

std::string_view first_of_list(std::string_view list) { return trim(take_until(list, ',')); }

}  // namespace

Result<OriginPolicy> OriginPolicy::create(const config::Settings& settings,
                                          const github::Host& github,
                                          const http::Server& listener) {
  OriginPolicy result;
  result.scheme_ = settings.tls_certificate.empty() ? "http" : "https";
  result.is_on_loopback_ = listener.is_on_loopback();
  result.trusts_proxy_ = settings.trusts_proxy;
  result.base_path_ =
      without_last_slash((settings.base_path.starts_with('/') ? "" : "/") + settings.base_path);
  if (!is_alnum_or(result.base_path_, "-_./~"))
    return fail(ErrorKind::usage, "--base-path must be a path such as /mcp");
  result.names_ = {lowered(settings.listen_host)};
  if (!settings.base_url.empty()) {
    const Url url = TRY(parse_url_flag("--base-url", settings.base_url));
    result.base_url_ = without_last_slash(url.text());
    result.names_.push_back(url.host);
    result.origins_.push_back(url.origin());
  }
  for (const std::string& name : settings.allowed_hosts) {
    const std::optional<Url> url =
        contains(name, "://") ? Url::parse(name) : parse_authority("http", name);
    if (!url)
      return fail(ErrorKind::usage,
                  fmt::format("--allow-hosts: \"{}\" is not a host name", abridged(name)));
    result.names_.push_back(url->host);
  }
  for (const std::string& origin : settings.allowed_origins) {
    result.origins_.push_back(TRY(parse_url_flag("--allow-origins", origin)).origin());
  }
  result.authorization_server_ =
      settings.authorization_server.empty()
          ? github.web.origin() + "/login/oauth"
          : without_last_slash(
                TRY(parse_url_flag("--authorization-server", settings.authorization_server))
                    .text());
  std::vector<api::Tool> tools = tools::all_tools();
  // A client requests every listed scope. Callers of opt-in tools get a scope challenge instead.
  std::erase_if(tools, std::mem_fn(&api::Tool::is_opt_in));
  for (const std::string_view scope : mcp_server::needed_scopes(tools))
    result.scopes_.emplace_back(scope);
  return result;
}

/// An IP address is safe, since no page can rebind it to another machine.
bool OriginPolicy::is_allowed_host(const Url& addressed) const {
  const std::string& name = addressed.host;
  const bool is_address =
      name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  return addressed.is_loopback() || (is_address && !is_on_loopback_) ||
         std::ranges::count(names_, name) > 0;
}

std::optional<http::Response> OriginPolicy::check_origin(const http::Request& request) const {
  const std::optional<Url> addressed = parse_authority(scheme_, request.header("host"));
  if (!addressed || !is_allowed_host(*addressed)) {
    return http::error_response(
        403,
        "this server does not accept that Host. Its operator can name it in "
        "--base-url or --allow-hosts");
  }
  if (!request.headers.contains("origin")) return std::nullopt;
  const std::optional<Url> sender = Url::parse(request.header("origin"));
  if (sender && (sender->origin() == addressed->origin() ||
                 std::ranges::count(origins_, sender->origin()) > 0)) {
    return std::nullopt;
  }
  return http::error_response(
      403,
      "pages of that Origin may not call this server. Its operator can name it in --allow-origins");
}

http::Headers OriginPolicy::cors_headers(const http::Request& request) {
  if (!request.headers.contains("origin")) return {};
  http::Headers headers = {
      {"Access-Control-Allow-Origin", std::string(request.header("origin"))},
      {"Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, WWW-Authenticate"}};
  if (request.method == "OPTIONS") {
    headers.emplace_back("Access-Control-Allow-Methods", "GET, POST, DELETE");
    headers.emplace_back("Access-Control-Allow-Headers",
                         request.header("access-control-request-headers"));
  }
  return headers;
}

std::string OriginPolicy::base_url(const http::Request& request) const {
  if (!base_url_.empty()) return base_url_;
  const auto forwarded = [&](std::string_view header, std::string_view otherwise) {
    const std::string_view value = trusts_proxy_ ? first_of_list(request.header(header)) : "";
    return value.empty() ? otherwise : value;
  };
  const std::string_view scheme =
      equal_ignoring_case(forwarded("x-forwarded-proto", scheme_), "https") ? "https" : "http";
  return parse_authority(scheme, forwarded("x-forwarded-host", request.header("host")))
      .value_or(Url{"http", "localhost"})
      .origin();
}

/// A proxy may have taken the base path off.
std::string OriginPolicy::external_path(std::string_view path) const {
  const std::string plain = without_last_slash(path);
  return (plain + '/').starts_with(base_path_ + '/') ? plain : base_path_ + plain;
}

http::Response OriginPolicy::metadata(const http::Request& request) const {
  const std::string path =
      external_path(std::string_view(request.path).substr(metadata_path.size()));
  const Json document = {{"resource", base_url(request) + (path.empty() ? "/" : path)},
                         {"authorization_servers", Json::array({authorization_server_})},
                         {"scopes_supported", scopes_},
                         {"bearer_methods_supported", Json::array({"header"})},
                         {"resource_name", "hubward"}};
  return {.headers = {{"Content-Type", "application/json"}}, .body = to_text(document)};
}

std::string OriginPolicy::metadata_url(const http::Request& request) const {
  return fmt::format("{}{}{}", base_url(request), metadata_path, external_path(request.path));
}

}  // namespace hubward::mcp_http
