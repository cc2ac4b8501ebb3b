#include "frontends/service/listener.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/storage.hpp"

namespace hubward::service {
namespace {

Result<http::Options> listener_options(const config::Settings& settings,
                                       const config::Folders& folders) {
  const std::int64_t port = parse_integer(settings.port).value_or(-1);
  if (port < 0 || port > UINT16_MAX) {
    return fail(ErrorKind::usage,
                fmt::format("--port or GITHUB_PORT must be a number from 0 to 65535, not \"{}\"",
                            abridged(settings.port)));
  }
  if (settings.tls_certificate.empty() && !settings.tls_key.empty())
    return fail(ErrorKind::usage, "--tls-key needs --tls-cert");
  const auto file = [&](const std::string& typed) {
    return typed.empty() ? Path() : folders.resolve(typed);
  };
  return http::Options{.host = settings.listen_host,
                       .port = static_cast<std::uint16_t>(port),
                       .certificate = file(settings.tls_certificate),
                       .key = file(settings.tls_key),
                       .max_body_bytes = static_cast<std::size_t>(settings.max_body_bytes),
                       .max_connections = static_cast<std::size_t>(settings.max_connections),
                       .header_timeout = settings.header_timeout,
                       .drain_timeout = settings.drain_timeout};
}

}  // namespace

Result<std::unique_ptr<http::Server>> listen(const config::Runtime& runtime) {
  const config::Settings& settings = runtime.settings;
  std::unique_ptr<http::Server> listener =
      TRY(http::Server::listen(TRY(listener_options(settings, runtime.folders))));
  if (!listener->is_on_loopback() && settings.tls_certificate.empty() &&
      !settings.base_url.starts_with("https://")) {
    runtime.warn(
        "callers' secrets will cross the network unencrypted. Give --tls-cert, or put a proxy with "
        "TLS in front.");
  }
  return listener;
}

http::Response healthy() {
  return {.headers = {{"Content-Type", "application/json"}}, .body = R"({"status":"ok"})"};
}

http::Response readiness(store::Store& store) {
  return store.get("probes", "ready", enforce::system_time())
             ? healthy()
             : http::error_response(503, "the store is unavailable");
}

}  // namespace hubward::service
