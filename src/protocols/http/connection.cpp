#include "protocols/http/connection.hpp"

#include <sstream>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/make_printable.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/http/wire.hpp"
#include "protocols/net/tls.hpp"

namespace hubward::http {
namespace {

/// This is longer than the idle timeout of common proxies, so that the proxy closes first.
constexpr std::chrono::seconds idle_timeout{120};
/// Closing with input unread would reset the connection, and the client might lose the reply.
constexpr std::chrono::seconds linger_timeout{2};
constexpr int body_timeout_factor = 6;

/// Threads remain for the health routes while this many serve a proxy's connections.
constexpr std::size_t max_proxy_connections = max_running_handlers - 16;

std::string format_own_head(Response response, Framing framing, bool keeps_alive) {
  response.headers.insert(response.headers.begin(),
                          {{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
  return format_head(response, framing, keeps_alive);
}

Response body_too_large(const Options& options) {
  return error_response(413, fmt::format("the body is over {} bytes", options.max_body_bytes));
}

}  // namespace

/// A handler uses the connection through this object, on the handler's thread.
class Connection::Reply final : public Exchange {
 public:
  Reply(std::shared_ptr<Connection> connection, Request request, bool keeps_alive,
        bool accepts_chunks)
      : Exchange(std::move(request)),
        connection_(std::move(connection)),
        server_state_(connection_->server_state_),
        keeps_alive_(keeps_alive && accepts_chunks),
        accepts_chunks_(accepts_chunks) {
    client_gone = connection_->client_gone_.get_token();
    shutdown = server_state_.shutdown.get_token();
  }

  void respond(Response response) override { start(std::move(response), Framing::length); }
  void open_stream(Response start) override {
    this->start(std::move(start), accepts_chunks_ ? Framing::chunks : Framing::closing);
  }
  void stream(std::string_view piece) override {
    if (piece.empty()) return;
    post([bytes = accepts_chunks_ ? format_chunk(piece) : std::string(piece)](
             Connection& connection) mutable { connection.send(std::move(bytes)); });
  }

  void serve() {
    try {
      server_state_.handlers.serve(*this);
    } catch (const std::exception&) {
      keeps_alive_ = false;  // The exception's text is not redacted, so it is not sent.
    }
    if (!framing_) respond(error_response(500, "internal error"));
    post([ends_chunks = framing_ == Framing::chunks,
          keeps_alive = keeps_alive_](Connection& connection) {
      if (ends_chunks) connection.send(format_chunk({}));
      connection.finish(keeps_alive);
    });
  }

 private:
  void post(auto step) {
    asio::post(server_state_.io,
               [connection = connection_, step = std::move(step)]() mutable { step(*connection); });
  }

  void start(Response response, Framing framing) {
    framing_ = framing;
    server_state_.handlers.on_status(response.status);
    std::ranges::move(extra_headers, std::back_inserter(response.headers));
    post([response = std::move(response), framing, keeps_alive = keeps_alive_,
          has_body = request.method != "HEAD"](Connection& connection) {
      std::string bytes = format_own_head(
          response, framing, keeps_alive && !connection.server_state_.draining.stop_requested());
      if (has_body) bytes += response.body;
      connection.send(std::move(bytes));
    });
  }

  std::shared_ptr<Connection> connection_;
  ServerState& server_state_;
  bool keeps_alive_;
  bool accepts_chunks_;
  std::optional<Framing> framing_;
};

void Connection::start() {
  ErrorCode ignored;
  std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  enter(Phase::idle, server_state_.options.header_timeout);
  if (!server_state_.tls) {
    read();
    return;
  }
  tls_.emplace(socket_, *server_state_.tls)
      .async_handshake(asio::ssl::stream_base::server,
                       [self = shared_from_this()](const ErrorCode& error) {
                         error ? self->close() : self->read();
                       });
}

void Connection::close() {
  if (std::exchange(phase_, Phase::closed) == Phase::closed) return;
  client_gone_.request_stop();
  release_body();
  ErrorCode ignored;
  std::ignore = socket_.close(ignored);
  server_state_.connections.erase(shared_from_this());
}

void Connection::check_timeout(SteadyClock::time_point now) {
  if (phase_ == Phase::serving || now < deadline_) return;
  if (phase_ == Phase::head || phase_ == Phase::body) {
    refuse(error_response(408, "the request took too long to arrive"));
  } else {
    close();
  }
}

void Connection::enter(Phase phase, Duration timeout) {
  phase_ = phase;
  since_ = SteadyClock::now();
  deadline_ = since_ + timeout;
}

/// Reading continues while a handler runs, since that is how a disconnect is detected.
void Connection::read() {
  if (is_reading_ || has_input_ended_ || phase_ == Phase::closed ||
      input_.size() > 2 * max_header_bytes)
    return;
  is_reading_ = true;
  auto on_done = [this, self = shared_from_this()](const ErrorCode& error, std::size_t size) {
    is_reading_ = false;
    if (error) {
      has_input_ended_ = true;
      client_gone_.request_stop();
      if (phase_ != Phase::serving && phase_ != Phase::flushing) close();
      return;
    }
    if (phase_ != Phase::lingering) {
      input_.commit(asio::buffer_copy(input_.prepare(size), asio::buffer(read_buffer_, size)));
    }
    parse();
    read();
  };
  tls_ ? tls_->async_read_some(asio::buffer(read_buffer_), std::move(on_done))
       : socket_.async_read_some(asio::buffer(read_buffer_), std::move(on_done));
}

void Connection::parse() {
  namespace beast = boost::beast::http;
  const Options& options = server_state_.options;
  if (phase_ == Phase::idle && input_.size() > 0) {
    parser_.emplace().header_limit(max_header_bytes);
    // A proxy has its own limits, so this one is set once the head is known.
    parser_->body_limit(UINT64_MAX);
    request_ = {};
    enter(Phase::head, options.header_timeout);
  }
  while (parser_ && (phase_ == Phase::head || phase_ == Phase::body) && input_.size() > 0) {
    ErrorCode error;
    const std::size_t used = parser_->put(input_.data(), error);
    input_.consume(used);
    body_bytes_ += used;
    server_state_.total_body_bytes += used;
    if (error == beast::error::need_more) return;
    if (error == beast::error::body_limit) {
      refuse(body_too_large(options));
    } else if (error == beast::error::header_limit) {
      refuse(error_response(431, fmt::format("the headers are over {} bytes", max_header_bytes)));
    } else if (error) {
      refuse(error_response(400, "invalid HTTP/1.1 request: " + error.message()));
    } else if (server_state_.total_body_bytes > max_total_body_bytes &&
               body_bytes_ > max_header_bytes) {
      refuse(error_response(503, "too many large requests are open", {{"Retry-After", "1"}}));
    } else if (parser_->is_header_done() && (phase_ == Phase::body || accept_headers()) &&
               parser_ && parser_->is_done()) {
      dispatch();
    }
  }
}

/// Returns whether the body should be read.
bool Connection::accept_headers() {
  if (!parser_) return false;
  const auto& head = parser_->get();
  std::string_view target(head.target().data(), head.target().size());
  request_.method = std::string(head.method_string());
  request_.path = take_until(target, '?');
  request_.query = target;
  for (const auto& field : head) {
    request_.add_header(std::string(field.name_string()), std::string(field.value()));
  }
  if (server_state_.handlers.serve_proxy && !request_.path.starts_with('/')) {
    hand_to_proxy();
    return false;
  }
  if (parser_->content_length().value_or(0) > server_state_.options.max_body_bytes) {
    refuse(body_too_large(server_state_.options));
    return false;
  }
  parser_->body_limit(server_state_.options.max_body_bytes);
  if (const std::optional<Response> answer = server_state_.handlers.on_headers(request_)) {
    refuse(*answer);
    return false;
  }
  if (!parser_->is_done() && equal_ignoring_case(request_.header("expect"), "100-continue")) {
    send("HTTP/1.1 100 Continue\r\n\r\n");
  }
  enter(Phase::body, server_state_.options.header_timeout * body_timeout_factor);
  return true;
}

/// Answers without a handler. If some of the request is unread, the connection has to end.
void Connection::refuse(const Response& response) {
  const bool keeps_alive =
      parser_ && parser_->is_done() && parser_->keep_alive() && parser_->get().version() == 11;
  server_state_.handlers.on_status(response.status);
  send(format_own_head(response, Framing::length, keeps_alive) +
       (request_.method == "HEAD" ? "" : response.body));
  finish(keeps_alive);
}

void Connection::hand_to_proxy() {
  ServerState& server = server_state_;
  if (server.proxy_connections >= std::min(server.options.max_connections, max_proxy_connections)) {
    refuse(error_response(503, "too many connections are open", {{"Retry-After", "1"}}));
    return;
  }
  // A read that is under way would use the stream after another thread has taken it.
  if (is_reading_) {
    refuse(error_response(400, "a request to the proxy cannot be pipelined behind another"));
    return;
  }
  std::ostringstream seen;
  if (parser_) seen << parser_->get().base() << boost::beast::make_printable(input_.data());
  ErrorCode ignored;
  std::unique_ptr<net::Stream> stream =
      std::make_unique<net::SocketStream>(Descriptor(socket_.release(ignored)));
  if (tls_) stream = net::adopt_tls(std::move(stream), *tls_->native_handle());
  stream->unread(seen.str());
  stream->stop = server.shutdown.get_token();
  tls_.reset();
  close();
  ++server.proxy_connections;
  server.workers.submit([&server, owner = std::make_shared<decltype(stream)>(std::move(stream))] {
    server.handlers.serve_proxy(std::move(*owner), server.draining.get_token());
    --server.proxy_connections;
  });
}

void Connection::dispatch() {
  if (!parser_) return;
  auto& parser = *parser_;
  request_.body = std::move(parser.get().body());
  phase_ = Phase::serving;
  server_state_.workers.submit(
      [reply = std::make_shared<Reply>(shared_from_this(), std::move(request_), parser.keep_alive(),
                                       parser.get().version() == 11)] { reply->serve(); });
}

void Connection::send(std::string bytes) {
  if (phase_ == Phase::closed) return;
  output_.push_back(std::move(bytes));
  if (output_.size() == 1) write();
}

void Connection::write() {
  auto on_done = [this, self = shared_from_this()](const ErrorCode& error, std::size_t /*size*/) {
    output_.pop_front();
    if (error) {
      close();
    } else if (!output_.empty()) {
      write();
    } else if (phase_ == Phase::flushing) {
      after_flush();
    }
  };
  const auto bytes = asio::buffer(output_.front());
  tls_ ? asio::async_write(*tls_, bytes, std::move(on_done))
       : asio::async_write(socket_, bytes, std::move(on_done));
}

/// Call this once the whole reply is queued.
void Connection::finish(bool keeps_alive) {
  if (phase_ == Phase::closed) return;
  keeps_alive_ = keeps_alive;
  parser_.reset();
  release_body();
  enter(Phase::flushing, server_state_.options.header_timeout * body_timeout_factor);
  if (output_.empty()) after_flush();
}

void Connection::after_flush() {
  if (has_input_ended_) {
    close();
    return;
  }
  if (keeps_alive_ && !server_state_.draining.stop_requested()) {
    enter(Phase::idle, idle_timeout);
    parse();
  } else {
    ErrorCode ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    input_.clear();
    enter(Phase::lingering, linger_timeout);
  }
  read();
}

void Connection::release_body() { server_state_.total_body_bytes -= std::exchange(body_bytes_, 0); }

}  // namespace hubward::http
