#include "credentials/callback.hpp"

#include <future>
#include <thread>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::credentials {
namespace {

/// Browsers open connections that they never use.
constexpr std::size_t max_connections = 16;

Json parameters_of(const http::Request& request) {
  Json query = Json::object();
  if (request.method != "GET" || request.path != "/callback") return query;
  for (std::string_view field : split(request.query, '&')) {
    const std::string_view name = take_until(field, '=');
    if (name == "state" || name == "code" || name == "error") query[name] = percent_decoded(field);
  }
  return query;
}

http::Response page(int status, std::string text) {
  return {status, {{"Content-Type", "text/plain"}}, std::move(text)};
}

}  // namespace

Result<Callback> Callback::listen_on(std::uint16_t port) {
  auto server = http::Server::listen(
      {.port = port, .max_connections = max_connections, .drain_timeout = Duration(0)});
  if (!server) return fail(ErrorKind::failed, server.error().cause, "Check --oauth-callback-port.");
  Callback callback;
  callback.server_ = *std::move(server);
  return callback;
}

std::string Callback::url() const {
  return replace_all(server_->origin(), "127.0.0.1", "localhost") + "/callback";
}

Result<Json> Callback::await(std::string_view state, const Deadline& deadline) const {
  std::promise<Json> answer;
  std::future<Json> answered = answer.get_future();
  const auto respond = [&, is_over = false](const http::Request& request) mutable {
    Json query = parameters_of(request);
    if (is_over || string_at(query, "state") != state) {
      return page(400, "This is not the login that hubward is waiting for.\n");
    }
    is_over = true;
    answer.set_value(std::move(query));
    return page(200, "hubward has GitHub's answer. You can close this page.\n");
  };
  const std::jthread listener(
      [&](const std::stop_token& stop) { server_->run({.on_headers = respond}, stop); });
  while (answered.wait_for(Deadline::poll_interval) != std::future_status::ready)
    TRY(deadline.check());
  return answered.get();
}

}  // namespace hubward::credentials
