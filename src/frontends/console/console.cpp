#include "frontends/console/console.hpp"

#include <condition_variable>
#include <thread>

#include "base/text.hpp"
#include "enforce/escape.hpp"
#include "frontends/console/assets.hpp"
#include "frontends/console/browser_security.hpp"

namespace hubward::console {
namespace {

constexpr std::string_view api_prefix = "/api/";
constexpr std::string_view login_path = "/api/enter";
constexpr Duration poll_interval{300};
/// Browsers give up on a request after five minutes.
constexpr std::chrono::minutes long_poll_timeout{4};

/// Returns whether the whole time has passed.
bool sleep_unless_cancelled(Duration time, const std::stop_token& cancellation) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, cancellation, time, [] { return false; });
  return !cancellation.stop_requested();
}

int status_for(ErrorKind kind) {
  if (kind == ErrorKind::usage) return 400;
  if (kind == ErrorKind::not_found) return 404;
  return kind == ErrorKind::refused ? 409 : 500;
}

}  // namespace

Result<std::unique_ptr<Console>> Console::open(Context context,
                                               std::function<void()> on_link_used) {
  auto server = TRY(http::Server::listen({.max_body_bytes = 1_MiB, .max_connections = 64}));
  auto console =
      std::make_unique<Console>(std::move(context), std::move(server), std::move(on_link_used));
  TRY(console->service_.check_not_run_by_agent());
  return console;
}

Console::Console(Context context, std::unique_ptr<http::Server> server,
                 std::function<void()> on_link_used)
    : redactor_(context.redactor),
      on_link_used_(std::move(on_link_used)),
      service_(std::move(context)),
      server_(std::move(server)) {}

Secret Console::new_link() {
  return Secret(server_->origin() +
                "/#link=" + session_auth_.new_link_secret(SteadyClock::now()).reveal());
}

void Console::run(const std::stop_token& stop) {
  const std::jthread background([this](const std::stop_token& end) {
    service_.warm_up();
    while (sleep_unless_cancelled(service_.check_merges(), end)) continue;
  });
  const auto precheck = [this](const http::Request& request) -> std::optional<http::Response> {
    std::optional<http::Response> refusal = this->precheck(request);
    if (!refusal) return std::nullopt;
    return with_security_headers(*std::move(refusal));
  };
  const auto serve = [&](http::Exchange& exchange) {
    exchange.respond(with_security_headers(respond(exchange, stop)));
  };
  server_->run({.on_headers = precheck, .serve = serve}, stop);
}

std::optional<http::Response> Console::precheck(const http::Request& request) const {
  if (const auto reason = cross_origin_error(request, server_->origin())) {
    return http::error_response(403, *reason);
  }
  if (!request.path.starts_with(api_prefix)) {
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    return http::error_response(405, "this takes a GET", {{"Allow", "GET, HEAD"}});
  }
  if (request.method != "POST")
    return http::error_response(405, "this takes a POST", {{"Allow", "POST"}});
  if (request.path == login_path || has_key(request)) return std::nullopt;
  return http::error_response(401, "the console has been opened with a newer link");
}

bool Console::has_key(const http::Request& request) const {
  std::string_view key = request.header("authorization");
  return consume_prefix(key, "Bearer ") && session_auth_.is_valid_key(key);
}

http::Response Console::respond(const http::Exchange& exchange, const std::stop_token& stop) {
  const http::Request& request = exchange.request;
  std::string_view name = request.path;
  if (!consume_prefix(name, api_prefix)) {
    return asset_at(request.path).value_or(http::error_response(404, "there is no such page"));
  }
  const Result<Json> input = parse_json(request.body);
  if (!input) return json_response(400, input.error());
  if (request.path == login_path) return redeem_link(*input);

  std::stop_source cancellation;
  const auto cancel = [&] { cancellation.request_stop(); };
  const std::stop_callback on_disconnect(exchange.client_gone, cancel);
  const std::stop_callback on_stop(stop, cancel);
  const auto pause = [&, end = SteadyClock::now() + long_poll_timeout] {
    return sleep_unless_cancelled(poll_interval, cancellation.get_token()) &&
           SteadyClock::now() < end && has_key(request);
  };
  Result<Json> reply = service_.dispatch(name, {*input, cancellation.get_token(), pause});
  if (!reply) return json_response(status_for(reply.error().kind), reply.error());
  if (!reply->is_null()) return json_response(200, *std::move(reply));
  return stop.stop_requested() ? http::error_response(410, "the console has been stopped")
                               : http::Response{.status = 204};
}

http::Response Console::redeem_link(const Json& input) {
  const Result<Secret> key = session_auth_.redeem(string_at(input, "link"), SteadyClock::now());
  if (!key) return json_response(401, key.error());
  on_link_used_();
  return json_response(200, Json{{"key", key->reveal()}});
}

/// Every JSON reply passes through here to be redacted.
http::Response Console::json_response(int status, Json body) const {
  for_each_string(body, [this](std::string& text) {
    redactor_.redact(text);
    text = enforce::escape_invisible(replace_all(text, "\r\n", "\n"));
  });
  return {status, {{"Content-Type", "application/json"}}, to_text(body)};
}

http::Response Console::json_response(int status, const Error& error) const {
  return json_response(status, Json{{"error", error.text()}});
}

}  // namespace hubward::console
