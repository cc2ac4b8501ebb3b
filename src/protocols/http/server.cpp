#include "protocols/http/server.hpp"

#include <algorithm>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include "protocols/http/connection.hpp"

namespace hubward::http {
namespace {

constexpr Duration sweep_interval{100};
/// Cancelled handlers have this long to stop and to send their replies.
constexpr std::chrono::seconds halt_timeout{2};

Result<asio::ssl::context> tls_for(const Options& options) {
  asio::ssl::context context(asio::ssl::context::tls_server);
  context.set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
  // Otherwise OpenSSL would ask for the password on the terminal.
  context.set_password_callback(
      [](std::size_t /*room*/, auto /*purpose*/) { return std::string(); });
  const auto unusable = [](const Path& file, std::string_view what, const ErrorCode& error) {
    return fail(ErrorKind::usage,
                fmt::format("cannot use {} as {}: {}", file.native(), what, error.message()),
                "Give a PEM file with no password.");
  };
  ErrorCode error;
  if (context.use_certificate_chain_file(options.certificate, error)) {
    return unusable(options.certificate, "the certificate", error);
  }
  const Path& key = options.key.empty() ? options.certificate : options.key;
  if (context.use_private_key_file(key, asio::ssl::context::pem, error)) {
    return unusable(key, "the certificate's key", error);
  }
  return context;
}

/// The usual 1,024 descriptors would run out before the limit on connections.
void raise_descriptor_limit() {
  constexpr rlim_t max_descriptors = 262'144;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, max_descriptors));
  setrlimit(RLIMIT_NOFILE, &limit);
}

class Listener final : public Server {
 public:
  Result<> open(Options options) {
    if (!options.certificate.empty()) server_state_.tls = TRY(tls_for(options));
    raise_descriptor_limit();
    try {
      if (options.adopted >= 0) {
        acceptor_.assign(asio::ip::tcp::v4(), fcntl(options.adopted, F_DUPFD_CLOEXEC, 0));
      } else {
        const asio::ip::tcp::endpoint wanted =
            *asio::ip::tcp::resolver(server_state_.io)
                 .resolve(options.host, std::to_string(options.port),
                          asio::ip::resolver_base::passive)
                 .begin();
        acceptor_ = asio::ip::tcp::acceptor(server_state_.io, wanted);
      }
      endpoint_ = acceptor_.local_endpoint();
    } catch (const boost::system::system_error& error) {
      return fail(ErrorKind::failed,
                  fmt::format("cannot listen on {}, port {}: {}", options.host, options.port,
                              error.code().message()),
                  "Check --listen-host and --port.");
    }
    fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
    server_state_.options = std::move(options);
    return {};
  }

  [[nodiscard]] std::string origin() const override {
    const std::string address = endpoint_.address().to_string();
    return fmt::format("{}://{}:{}", server_state_.tls ? "https" : "http",
                       endpoint_.address().is_v6() ? '[' + address + ']' : address,
                       endpoint_.port());
  }
  [[nodiscard]] bool is_on_loopback() const override { return endpoint_.address().is_loopback(); }
  [[nodiscard]] std::size_t connections() const override {
    return server_state_.connections.size() + server_state_.proxy_connections;
  }

  void run(Handlers handlers, const std::stop_token& shutdown) override {
    server_state_.handlers = std::move(handlers);
    accept();
    sweep();
    const std::stop_callback on_shutdown(
        shutdown, [this] { asio::post(server_state_.io, [this] { drain(); }); });
    server_state_.io.run();
    // Handlers whose clients have disconnected may still be running.
    server_state_.workers.await_idle(
        Deadline(std::chrono::ceil<Duration>(end_of_drain_ - SteadyClock::now())));
    server_state_.shutdown.request_stop();
    server_state_.workers.await_idle(Deadline(std::chrono::hours(1)));
  }

 private:
  void accept() {
    is_accepting_ = true;
    acceptor_.async_accept([this](const ErrorCode& error, Socket socket) {
      // An error may mean that descriptors ran out. The next sweep tries again.
      is_accepting_ = false;
      if (error || server_state_.draining.stop_requested()) return;
      if (evict_if_full()) {
        fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
        (*server_state_.connections
              .insert(std::make_shared<Connection>(server_state_, std::move(socket)))
              .first)
            ->start();
      }
      accept();
    });
  }

  bool evict_if_full() {
    if (server_state_.connections.size() < server_state_.options.max_connections) return true;
    const std::shared_ptr<Connection> slowest =
        std::ranges::min(server_state_.connections, {}, &Connection::waiting_since);
    if (slowest->waiting_since() == SteadyClock::time_point::max()) return false;
    slowest->close();
    return true;
  }

  void drain() {
    server_state_.draining.request_stop();
    end_of_drain_ = SteadyClock::now() + server_state_.options.drain_timeout;
    ErrorCode ignored;
    std::ignore = acceptor_.close(ignored);
    timer_.cancel();
  }

  void sweep() {
    const SteadyClock::time_point now = SteadyClock::now();
    const bool is_draining = server_state_.draining.stop_requested();
    if (is_draining && now >= end_of_drain_) server_state_.shutdown.request_stop();
    for (const auto& connection :
         std::vector(server_state_.connections.begin(), server_state_.connections.end())) {
      if (is_draining && (connection->is_idle() || now >= end_of_drain_ + halt_timeout)) {
        connection->close();
      } else {
        connection->check_timeout(now);
      }
    }
    if (is_draining && server_state_.connections.empty()) return;
    if (!is_draining && !is_accepting_) accept();
    timer_.expires_after(sweep_interval);
    timer_.async_wait([this](const ErrorCode& /*error*/) { sweep(); });
  }

  ServerState server_state_;
  asio::ip::tcp::acceptor acceptor_{server_state_.io};
  asio::steady_timer timer_{server_state_.io};
  asio::ip::tcp::endpoint endpoint_;
  bool is_accepting_ = false;
  SteadyClock::time_point end_of_drain_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::listen(Options options) {
  auto listener = std::make_unique<Listener>();
  TRY(listener->open(std::move(options)));
  return listener;
}

}  // namespace hubward::http
