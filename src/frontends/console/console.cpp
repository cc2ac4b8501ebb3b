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
constexpr std::string_view entrance = "/api/enter";
constexpr Duration between_looks{300};
/// Browsers give up on a request after five minutes.
constexpr std::chrono::minutes longest_wait{4};

/// Returns whether the whole time has passed.
bool rest(Duration time, const std::stop_token& cancellation) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, cancellation, time, [] { return false; });
  return !cancellation.stop_requested();
}

int status_for(ErrorKind fault) {
  if (fault == ErrorKind::usage) return 400;
  if (fault == ErrorKind::not_found) return 404;
  return fault == ErrorKind::refused ? 409 : 500;
}

}  // namespace

Result<std::unique_ptr<Console>> Console::open(Context context, std::function<void()> on_entry) {
  auto server = TRY(http::Server::listen({.most_body_bytes = 1_MiB, .most_connections = 64}));
  auto console =
      std::make_unique<Console>(std::move(context), std::move(server), std::move(on_entry));
  TRY(console->service_.check_is_for_the_person());
  return console;
}

Console::Console(Context context, std::unique_ptr<http::Server> server,
                 std::function<void()> on_entry)
    : redactor_(context.redactor),
      on_entry_(std::move(on_entry)),
      service_(std::move(context)),
      server_(std::move(server)) {}

Secret Console::new_link() {
  return Secret(server_->origin() + "/#link=" + session_auth_.invite(SteadyClock::now()).reveal());
}

void Console::run(const std::stop_token& ending) {
  const std::jthread reader([this] { service_.warm_up(); });
  const auto screen = [this](const http::Request& request) -> std::optional<http::Response> {
    std::optional<http::Response> refusal = this->screen(request);
    if (!refusal) return std::nullopt;
    return fenced(*std::move(refusal));
  };
  const auto serve = [&](http::Exchange& exchange) {
    exchange.respond(fenced(respond(exchange, ending)));
  };
  server_->run({.screen = screen, .serve = serve}, ending);
}

std::optional<http::Response> Console::screen(const http::Request& request) const {
  if (const auto objection = objection_to(request, server_->origin())) {
    return http::refusal(403, *objection);
  }
  if (!request.path.starts_with(api_prefix)) {
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    return http::refusal(405, "this takes a GET", {{"Allow", "GET, HEAD"}});
  }
  if (request.method != "POST") return http::refusal(405, "this takes a POST", {{"Allow", "POST"}});
  if (request.path == entrance || has_key(request)) return std::nullopt;
  return http::refusal(401, "the console has been opened with a newer link");
}

bool Console::has_key(const http::Request& request) const {
  std::string_view key = request.header("authorization");
  return consume_prefix(key, "Bearer ") && session_auth_.admits(key);
}

http::Response Console::respond(const http::Exchange& exchange, const std::stop_token& ending) {
  const http::Request& request = exchange.request;
  std::string_view name = request.path;
  if (!consume_prefix(name, api_prefix)) {
    return asset_at(request.path).value_or(http::refusal(404, "there is no such page"));
  }
  const Result<Json> input = parse_json(request.body);
  if (!input) return shown(400, input.error());
  if (request.path == entrance) return let_in(*input);

  std::stop_source cancellation;
  const auto cancel = [&] { cancellation.request_stop(); };
  const std::stop_callback on_leaving(exchange.abandonment, cancel);
  const std::stop_callback on_ending(ending, cancel);
  const auto pause = [&, end = SteadyClock::now() + longest_wait] {
    return rest(between_looks, cancellation.get_token()) && SteadyClock::now() < end &&
           has_key(request);
  };
  Result<Json> reply = service_.reply_to(name, {*input, cancellation.get_token(), pause});
  if (!reply) return shown(status_for(reply.error().fault), reply.error());
  if (!reply->is_null()) return shown(200, *std::move(reply));
  return ending.stop_requested() ? http::refusal(410, "the console has been stopped")
                                 : http::Response{.status = 204};
}

http::Response Console::let_in(const Json& input) {
  const Result<Secret> key = session_auth_.redeem(string_at(input, "link"), SteadyClock::now());
  if (!key) return shown(401, key.error());
  on_entry_();
  return shown(200, Json{{"key", key->reveal()}});
}

/// Every JSON reply passes through here to be redacted.
http::Response Console::shown(int status, Json body) const {
  for_each_string(body, [this](std::string& text) {
    redactor_.redact(text);
    text = enforce::legible(replace_all(text, "\r\n", "\n"));
  });
  return {status, {{"Content-Type", "application/json"}}, to_text(body)};
}

http::Response Console::shown(int status, const Error& error) const {
  return shown(status, Json{{"error", error.text()}});
}

}  // namespace hubward::console
