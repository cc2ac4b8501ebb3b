// In this HTTP/1.1 server, one thread does all the I/O, and a request gets a handler thread only
// once it has fully arrived. So a slow client costs only a socket and a buffer.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "protocols/http/exchange.hpp"
#include "protocols/net/stream.hpp"

namespace hubward::http {

inline constexpr std::size_t max_header_bytes = 32_KiB;
/// This limit covers all the requests that are in memory at once.
inline constexpr std::size_t max_total_body_bytes = 256_MiB;
/// Further requests are queued.
inline constexpr std::size_t max_running_handlers = 512;

struct Options {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;
  /// This IPv4 socket listens already, and takes the place of the host and the port.
  int adopted = -1;
  /// A certificate turns on TLS. The key may be in the same file.
  Path certificate;
  Path key;
  std::size_t max_body_bytes = 5_MiB;
  /// At this limit, a new connection evicts the one that has waited longest for its client.
  std::size_t max_connections = 2048;
  Duration header_timeout = std::chrono::seconds(10);
  Duration drain_timeout = std::chrono::seconds(25);
};

struct Handlers {
  /// This hook sees a request before its body is read, and may answer it. It must not block.
  std::function<std::optional<Response>(const Request&)> on_headers;
  /// The server calls this on several threads at once.
  std::function<void(Exchange&)> serve;
  /// This hook sees the status of every reply, including the server's own, on any thread.
  std::function<void(int status)> on_status = [](int /*status*/) {};
  /// If this is set, it takes over each connection with a request for a proxy, on a thread of its
  /// own. The stream starts with that request, and stops at the drain timeout. It must not throw.
  std::function<void(std::unique_ptr<net::Stream>, const std::stop_token& draining)> serve_proxy;
};

class Server {
 public:
  static Result<std::unique_ptr<Server>> listen(Options options);

  Server() = default;
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  virtual ~Server() = default;

  /// Returns text such as "http://127.0.0.1:8082".
  [[nodiscard]] virtual std::string origin() const = 0;
  [[nodiscard]] virtual bool is_on_loopback() const = 0;
  /// Only `Handlers::on_headers` may call this.
  [[nodiscard]] virtual std::size_t connections() const = 0;

  /// Serves until `shutdown` is requested. Then it accepts no more requests, and returns when the
  /// accepted ones are answered.
  virtual void run(Handlers handlers, const std::stop_token& shutdown) = 0;
};

}  // namespace hubward::http
