#include "frontends/mcp_server/http/router.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "frontends/mcp_server/tool_service.hpp"
#include "frontends/service/listener.hpp"
#include "protocols/mcp/methods.hpp"

namespace hubward::mcp_http {
namespace {

using service::health_path;
using service::metrics_path;
using service::readiness_path;

std::string_view outcome_label(const api::ToolResult& result) {
  if (result.is_held) return "held";
  if (!result.error_kind) return "done";
  return result.error_kind == ErrorKind::refused ? "refused" : "failed";
}

std::string_view bearer_of(const http::Request& request) {
  std::string_view value = trim(request.header("authorization"));
  if (std::string_view rest = value; equal_ignoring_case(take_until(rest, ' '), "bearer"))
    value = trim(rest);
  return value;
}

bool is_github_token(std::string_view token) {
  constexpr std::size_t old_length = 40;
  const auto starts = [token](std::string_view prefix) { return token.starts_with(prefix); };
  return (std::ranges::any_of(split("ghp_ github_pat_ gho_ ghu_ ghs_", ' '), starts) &&
          is_alnum_or(token, "_-.")) ||
         (token.size() == old_length &&
          token.find_first_not_of("0123456789abcdef") == std::string_view::npos);
}

std::optional<http::Response> throttle(Tenant& tenant) {
  const std::optional<std::chrono::seconds> wait = tenant.rate_limiter.take(SteadyClock::now());
  if (!wait) return std::nullopt;
  return http::error_response(
      429, "this caller has sent too many requests. Try again in " + format_duration(*wait),
      {{"Retry-After", std::to_string(wait->count())}});
}

}  // namespace

http::Handlers Router::handlers() {
  return {.on_headers = std::bind_front(&Router::precheck, this),
          .serve = std::bind_front(&Router::serve, this),
          .on_status = std::bind_front(&service::Metrics::count_reply, &metrics_)};
}

std::optional<http::Response> Router::precheck(const http::Request& request) const {
  // Probes address a server by whatever name they have.
  if (request.method == "GET" || request.method == "HEAD") {
    if (request.path == health_path) return service::healthy();
    if (request.path == readiness_path) return std::nullopt;
  }
  if (std::optional<http::Response> refusal = origin_policy_.check_origin(request)) return refusal;
  std::optional<http::Response> answer = precheck_route(request);
  if (answer)
    std::ranges::move(OriginPolicy::cors_headers(request), std::back_inserter(answer->headers));
  return answer;
}

std::optional<http::Response> Router::precheck_route(const http::Request& request) const {
  std::string_view path = request.path;
  const bool is_metadata = !settings_.is_broker && consume_prefix(path, metadata_path);
  const bool is_page =
      is_metadata || path == metrics_path || path == health_path || path == readiness_path;
  if ((is_metadata || !is_page) && !RequestOptions::from_path(path, origin_policy_.base_path())) {
    return http::error_response(404, "there is no such path. MCP is served at /mcp");
  }
  if (request.method == "OPTIONS") return http::Response{.status = 204};
  if (is_page) {
    if (request.method != "GET")
      return http::error_response(405, "this path takes GET", {{"Allow", "GET"}});
    if (is_metadata) return origin_policy_.metadata(request);
    return metrics_.page({listener_.connections(), open_requests_, tenants_.size()});
  }
  const std::string_view bearer = bearer_of(request);
  if (bearer.empty()) return unauthorized(request, "the header Authorization is missing");
  if (!settings_.is_broker && !is_github_token(bearer)) {
    return http::error_response(400,
                                bearer.starts_with(service::key_prefix)
                                    ? "this server takes GitHub tokens. It takes hubward's keys if "
                                      "it is started with --broker"
                                    : "the header Authorization holds no GitHub token");
  }
  if (request.method != "POST") {
    return http::error_response(
        405, "each message is a POST. There is no stream to GET, and no session to DELETE",
        {{"Allow", "POST"}});
  }
  std::string_view media = request.header("content-type");
  if (!equal_ignoring_case(trim(take_until(media, ';')), "application/json")) {
    return http::error_response(415, "Content-Type must be application/json");
  }
  return std::nullopt;
}

http::Response Router::unauthorized(const http::Request& request, std::string_view why) const {
  return http::error_response(
      401,
      fmt::format("{}. Send `Bearer` and {}", why,
                  settings_.is_broker ? "a key from `hubward key add`" : "a GitHub token"),
      {{"WWW-Authenticate", settings_.is_broker
                                ? R"(Bearer realm="hubward")"
                                : fmt::format(R"(Bearer resource_metadata="{}")",
                                              origin_policy_.metadata_url(request))}});
}

void Router::serve(http::Exchange& exchange) {
  const http::Request& request = exchange.request;
  if (request.path == readiness_path) {
    exchange.respond(service::readiness(*shared_.store));
    return;
  }
  const service::ScopedCount open(open_requests_);
  exchange.extra_headers = OriginPolicy::cors_headers(request);
  const Secret bearer{std::string(bearer_of(request))};
  if (!shared_.broker) {
    const auto make = [&] { return std::make_shared<Tenant>(shared_, bearer); };
    serve_caller(exchange, *tenants_.find(sha256_hex(bearer.reveal()), make), service::Key());
    return;
  }
  // The key is looked up for each request, so that a revocation applies at once on every replica.
  const Result<std::optional<service::Key>> found = keys_.find(bearer.reveal());
  if (!found) {
    exchange.respond(http::error_response(
        503, "keys cannot be checked, so nothing was done: " + found.error().text(),
        {{"Retry-After", "1"}}));
  } else if (const std::optional<service::Key>& key = *found) {
    const auto make = [&, &broker = *shared_.broker] {
      return std::make_shared<Tenant>(shared_, broker, *key);
    };
    serve_caller(exchange, *tenants_.find(key->hash, make), *key);
  } else {
    exchange.respond(unauthorized(request, "the key is not valid"));
  }
}

void Router::serve_caller(http::Exchange& exchange, Tenant& tenant, const service::Key& key) {
  const http::Request& http_request = exchange.request;
  if (std::optional<http::Response> refusal = throttle(tenant)) {
    exchange.respond(*std::move(refusal));
    return;
  }
  RequestOptions options = RequestOptions::from_path(http_request.path, origin_policy_.base_path())
                               .value_or(RequestOptions());
  options.add_headers(http_request);
  const Result<std::shared_ptr<const EffectiveConfig>> found = configs_.find(options, key);
  if (!found) {
    exchange.respond(
        http::error_response(400, shared_.runtime.redactor.redacted(
                                      replace_all(found.error().cause, "--tools", "X-MCP-Tools"))));
    return;
  }
  const EffectiveConfig& effective = **found;
  const service::ScopedCount open(tenant.open_requests);
  mcp_server::CallerSession session =
      tenant.caller_session(effective.settings, effective.capabilities);
  session.requests_lockdown = options.lockdown;
  mcp_server::ToolService tools(
      std::move(session),
      [this, start = SteadyClock::now()](const api::Tool& tool, const api::ToolResult& answer) {
        metrics_.count_call(tool.name, outcome_label(answer), SteadyClock::now() - start);
      });
  bool is_in_batch = false;
  // Responses and cancellations are not requests, and pass however many calls are open.
  const auto precheck = [&](const mcp::Request& request) -> std::optional<http::Response> {
    if (mcp::may_block(request) && tenant.open_requests > service::max_requests_per_caller) {
      return http::error_response(
          429, fmt::format("a caller may have {} calls open", service::max_requests_per_caller),
          {{"Retry-After", "1"}});
    }
    const std::optional<http::Response> refusal =
        std::exchange(is_in_batch, true) ? throttle(tenant) : std::nullopt;
    return refusal ? refusal : scope_challenge(http_request, request, tenant, effective);
  };
  tenant.transport.serve(tools, exchange, precheck, logger_);
}

std::optional<http::Response> Router::scope_challenge(const http::Request& http_request,
                                                      const mcp::Request& request,
                                                      const Tenant& tenant,
                                                      const EffectiveConfig& effective) const {
  if (!settings_.challenges_scopes || request.method != "tools/call") return std::nullopt;
  const api::Tool* tool = effective.capabilities.enabled.find(string_at(request.params, "name"));
  const std::string scopes = tool != nullptr ? tenant.scopes_to_request(*tool) : "";
  if (scopes.empty()) return std::nullopt;
  return http::error_response(
      403, "the token lacks a scope that this tool needs",
      {{"WWW-Authenticate",
        fmt::format(R"(Bearer error="insufficient_scope", scope="{}", resource_metadata="{}")",
                    scopes, origin_policy_.metadata_url(http_request))}});
}

}  // namespace hubward::mcp_http
