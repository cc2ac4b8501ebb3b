// A `Connection` serves one client. All of its methods run on the server's I/O thread.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_set>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/thread_pool.hpp"
#include "protocols/http/server.hpp"

namespace hubward::http {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;
using ErrorCode = boost::system::error_code;

class Connection;

/// All connections of a server share this state.
struct ServerState {
  Options options;
  Handlers handlers;
  asio::io_context io{1};
  std::optional<asio::ssl::context> tls;
  std::unordered_set<std::shared_ptr<Connection>> connections;
  std::size_t total_body_bytes = 0;
  std::atomic<std::size_t> proxy_connections = 0;
  std::stop_source draining;
  std::stop_source shutdown;
  ThreadPool workers{max_running_handlers};
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(ServerState& server_state, Socket socket)
      : server_state_(server_state), socket_(std::move(socket)) {}

  void start();
  void close();
  /// Ends the connection if its client has taken too long.
  void check_timeout(SteadyClock::time_point now);

  [[nodiscard]] bool is_idle() const { return phase_ == Phase::idle; }
  /// Returns when the wait for the client began, or the maximum time while a handler runs.
  [[nodiscard]] SteadyClock::time_point waiting_since() const {
    return phase_ == Phase::serving ? SteadyClock::time_point::max() : since_;
  }

 private:
  class Reply;
  enum class Phase : std::uint8_t { idle, head, body, serving, flushing, lingering, closed };

  void enter(Phase phase, Duration timeout);
  void read();
  void parse();
  bool accept_headers();
  void refuse(const Response& response);
  void hand_to_proxy();
  void dispatch();
  void send(std::string bytes);
  void write();
  void finish(bool keeps_alive);
  void after_flush();
  void release_body();

  ServerState& server_state_;
  Socket socket_;
  std::optional<asio::ssl::stream<Socket&>> tls_;
  Phase phase_ = Phase::idle;
  SteadyClock::time_point since_;
  SteadyClock::time_point deadline_;
  boost::beast::flat_buffer input_;
  std::array<char, 8_KiB> read_buffer_{};
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  Request request_;
  std::size_t body_bytes_ = 0;
  std::deque<std::string> output_;
  std::stop_source client_gone_;
  bool is_reading_ = false;
  bool has_input_ended_ = false;
  bool keeps_alive_ = false;
};

}  // namespace hubward::http
