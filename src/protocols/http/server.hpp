// An HTTP/1.1 server. One thread does all the reading and writing, and a request gets a thread of
// its own only once it has arrived whole. So a slow client costs a socket and a buffer, and no
// more.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "protocols/http/exchange.hpp"

namespace hubward::http {

inline constexpr std::size_t most_header_bytes = 32_KiB;
/// Of all the requests that are in memory at once.
inline constexpr std::size_t most_bytes_of_bodies = 256_MiB;
/// Further requests wait their turn.
inline constexpr std::size_t most_running_handlers = 512;

struct Options {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;
  /// With one, it serves TLS. The key may be in the same file.
  Path certificate;
  Path key;
  std::size_t most_body_bytes = 5_MiB;
  /// Past this, the one that has waited longest for its client makes room.
  std::size_t most_connections = 2048;
  Duration header_time = std::chrono::seconds(10);
  Duration drain_time = std::chrono::seconds(25);
};

struct Handlers {
  /// Sees a request before its body is read, and may answer it. It must not block.
  std::function<std::optional<Response>(const Request&)> screen;
  /// Called on several threads at once.
  std::function<void(Exchange&)> serve;
  /// Hears of every reply, the server's own among them, on any thread.
  std::function<void(int status)> count = [](int /*status*/) {};
};

class Server {
 public:
  static Result<std::unique_ptr<Server>> listen(Options options);

  Server() = default;
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  virtual ~Server() = default;

  /// Such as "http://127.0.0.1:8082".
  [[nodiscard]] virtual std::string origin() const = 0;
  [[nodiscard]] virtual bool is_on_loopback() const = 0;
  /// Only for `screen` to call.
  [[nodiscard]] virtual std::size_t connections() const = 0;

  /// Once `shutdown` is requested, it takes no more requests, and returns when those that it has
  /// taken are answered.
  virtual void run(Handlers handlers, const std::stop_token& shutdown) = 0;
};

}  // namespace hubward::http
