#include "frontends/mcp_server/http/origin_policy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/mcp_server/scopes.hpp"
#include "tools/catalog.hpp"

namespace hubward::team {
namespace {

using github::Url;

/// Takes `NAME[:PORT]`.
std::optional<Url> site_named(std::string_view scheme, std::string_view authority) {
  return is_made_of(authority, "-_.:[]") ? Url::parse(fmt::format("{}://{}", scheme, authority))
                                         : std::nullopt;
}

Result<Url> given_url(std::string_view flag, std::string_view text) {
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

Result<OriginPolicy> OriginPolicy::of(const config::Settings& settings, const github::Host& github,
                                      const http::Server& listener) {
  OriginPolicy site;
  site.scheme_ = settings.tls_certificate.empty() ? "http" : "https";
  site.is_on_loopback_ = listener.is_on_loopback();
  site.trusts_proxy_ = settings.trusts_proxy;
  site.base_path_ =
      without_last_slash((settings.base_path.starts_with('/') ? "" : "/") + settings.base_path);
  if (!is_made_of(site.base_path_, "-_./~"))
    return fail(ErrorKind::usage, "--base-path must be a path such as /mcp");
  site.names_ = {lowered(settings.listen_host)};
  if (!settings.base_url.empty()) {
    const Url url = TRY(given_url("--base-url", settings.base_url));
    site.base_url_ = without_last_slash(url.text());
    site.names_.push_back(url.host);
    site.origins_.push_back(url.origin());
  }
  for (const std::string& name : settings.allowed_hosts) {
    const std::optional<Url> url =
        contains(name, "://") ? Url::parse(name) : site_named("http", name);
    if (!url)
      return fail(ErrorKind::usage,
                  fmt::format("--allow-hosts: \"{}\" is not a host name", abridged(name)));
    site.names_.push_back(url->host);
  }
  for (const std::string& origin : settings.allowed_origins) {
    site.origins_.push_back(TRY(given_url("--allow-origins", origin)).origin());
  }
  site.authorization_server_ =
      settings.authorization_server.empty()
          ? github.web.origin() + "/login/oauth"
          : without_last_slash(
                TRY(given_url("--authorization-server", settings.authorization_server)).text());
  std::vector<api::Tool> tools = tools::all_tools();
  // A client requests every listed scope. Callers of opt-in tools get a scope challenge instead.
  std::erase_if(tools, std::mem_fn(&api::Tool::is_by_request));
  for (const std::string_view scope : server::needed_scopes(tools))
    site.scopes_.emplace_back(scope);
  return site;
}

/// An IP address is safe, since no page can rebind it to another machine.
bool OriginPolicy::is_our_name(const Url& addressed) const {
  const std::string& name = addressed.host;
  const bool is_address =
      name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  return addressed.is_loopback() || (is_address && !is_on_loopback_) ||
         std::ranges::count(names_, name) > 0;
}

std::optional<http::Response> OriginPolicy::check_origin(const http::Request& request) const {
  const std::optional<Url> addressed = site_named(scheme_, request.header("host"));
  if (!addressed || !is_our_name(*addressed)) {
    return http::refusal(403,
                         "this server does not accept that Host. Its operator can name it in "
                         "--base-url or --allow-hosts");
  }
  if (!request.headers.contains("origin")) return std::nullopt;
  const std::optional<Url> page = Url::parse(request.header("origin"));
  if (page &&
      (page->origin() == addressed->origin() || std::ranges::count(origins_, page->origin()) > 0)) {
    return std::nullopt;
  }
  return http::refusal(
      403,
      "pages of that Origin may not call this server. Its operator can name it in --allow-origins");
}

http::Headers OriginPolicy::headers_for_page(const http::Request& request) {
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
  const auto told = [&](std::string_view header, std::string_view otherwise) {
    const std::string_view value = trusts_proxy_ ? first_of_list(request.header(header)) : "";
    return value.empty() ? otherwise : value;
  };
  const std::string_view scheme =
      equal_ignoring_case(told("x-forwarded-proto", scheme_), "https") ? "https" : "http";
  return site_named(scheme, told("x-forwarded-host", request.header("host")))
      .value_or(Url{"http", "localhost"})
      .origin();
}

/// A proxy may have taken the base path off.
std::string OriginPolicy::outward(std::string_view path) const {
  const std::string plain = without_last_slash(path);
  return (plain + '/').starts_with(base_path_ + '/') ? plain : base_path_ + plain;
}

http::Response OriginPolicy::metadata(const http::Request& request) const {
  const std::string path = outward(std::string_view(request.path).substr(metadata_path.size()));
  const Json document = {{"resource", base_url(request) + (path.empty() ? "/" : path)},
                         {"authorization_servers", Json::array({authorization_server_})},
                         {"scopes_supported", scopes_},
                         {"bearer_methods_supported", Json::array({"header"})},
                         {"resource_name", "hubward"}};
  return {.headers = {{"Content-Type", "application/json"}}, .body = to_text(document)};
}

std::string OriginPolicy::metadata_url(const http::Request& request) const {
  return fmt::format("{}{}{}", base_url(request), metadata_path, outward(request.path));
}

}  // namespace hubward::team
