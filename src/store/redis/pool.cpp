#include "store/redis/pool.hpp"

#include <array>
#include <span>

#include <fcntl.h>
#include <fmt/format.h>
#include <hiredis/hiredis.h>

namespace hubward::redis {
namespace {

constexpr std::chrono::seconds stall_timeout{2};
constexpr std::chrono::seconds stall_backoff{1};
constexpr std::size_t max_idle_connections = 32;

void collect(const redisReply& reply, Values& values) {
  if (reply.type == REDIS_REPLY_INTEGER) values.push_back(std::to_string(reply.integer));
  if (reply.str != nullptr) values.emplace_back(reply.str, reply.len);
  for (const redisReply* element : std::span(reply.element, reply.elements))
    collect(*element, values);
}

using Reply = std::unique_ptr<redisReply, void (*)(void*)>;

Result<Reply> exchange(net::Stream& stream, Args command) {
  std::string request = fmt::format("*{}\r\n", command.size());
  for (const std::string_view word : command)
    request += fmt::format("${}\r\n{}\r\n", word.size(), word);
  TRY(stream.write(request));
  const std::unique_ptr<redisReader, void (*)(redisReader*)> reader(redisReaderCreate(),
                                                                    redisReaderFree);
  std::array<char, 16_KiB> buffer{};
  void* reply = nullptr;
  while (reply == nullptr) {
    const std::size_t size = TRY(stream.read(buffer));
    if (size == 0) return fail(ErrorKind::failed, "the server closed the connection");
    if (redisReaderFeed(reader.get(), buffer.data(), size) != REDIS_OK ||
        redisReaderGetReply(reader.get(), &reply) != REDIS_OK) {
      return fail(ErrorKind::failed, static_cast<const char*>(reader->errstr));
    }
  }
  return Reply(static_cast<redisReply*>(reply), freeReplyObject);
}

}  // namespace

Result<Values> Pool::run(Args command) {
  const SteadyClock::time_point start = SteadyClock::now();
  const auto has_stalled = [start] { return SteadyClock::now() - start >= stall_backoff; };
  std::unique_lock lock(mutex_);
  if (stall_ && start < next_try_) return fail(*stall_);
  Connection connection;
  if (!idle_.empty()) {
    connection = std::move(idle_.back());
    idle_.pop_back();
  }
  lock.unlock();

  Result<Values> values;
  if (connection) values = send(*connection, command);
  if (!connection || (!values && values.error().server_message.empty() && !has_stalled())) {
    Result<Connection> fresh = connect();
    values = fresh ? send(**fresh, command) : fail(fresh.error());
    connection = fresh ? *std::move(fresh) : nullptr;
  }

  lock.lock();
  // After any error the connection is dropped: the server may have become a read-only replica.
  if (values && idle_.size() < max_idle_connections) idle_.push_back(std::move(connection));
  if (!values && has_stalled()) {
    stall_ = values.error();
    next_try_ = SteadyClock::now() + stall_backoff;
  }
  return values;
}

/// hiredis only connects and parses here, since not every version of it has TLS.
Result<Pool::Connection> Pool::open_stream() {
  const char* host = address_.host.c_str();
  const timeval timeout{.tv_sec = stall_timeout.count(), .tv_usec = 0};
  std::unique_ptr<redisContext, void (*)(redisContext*)> context(
      address_.host.starts_with('/') ? redisConnectUnixWithTimeout(host, timeout)
                                     : redisConnectWithTimeout(host, address_.port, timeout),
      redisFree);
  if (!context) return fail(ErrorKind::failed, "out of memory");
  if (context->err != 0) return fail(ErrorKind::failed, static_cast<const char*>(context->errstr));
  Descriptor socket(redisFreeKeepFd(context.release()));
  fcntl(socket.get(), F_SETFD, FD_CLOEXEC);
  Connection stream = std::make_unique<net::SocketStream>(std::move(socket));
  stream->stall_timeout = stall_timeout;
  if (!address_.uses_tls) return stream;
  std::unique_lock lock(mutex_);
  if (!tls_context_) tls_context_ = TRY(net::client_context());
  lock.unlock();
  return net::connect_tls(std::move(stream), tls_context_, address_.host);
}

Result<Pool::Connection> Pool::connect() {
  Result<Connection> opened = open_stream();
  if (!opened) return unusable(opened.error().cause);
  Connection connection = *std::move(opened);
  if (const std::string& password = address_.password.reveal(); !password.empty()) {
    TRY(address_.user.empty() ? send(*connection, {"AUTH", password})
                              : send(*connection, {"AUTH", address_.user, password}));
  }
  if (address_.database != "0") TRY(send(*connection, {"SELECT", address_.database}));
  const Values found = TRY(send(*connection, {"GET", version_key_}));
  if (found.empty()) {
    TRY(send(*connection, {"SET", version_key_, version_, "NX"}));
  } else if (found.front() != version_) {
    return fail(
        ErrorKind::refused,
        fmt::format("the store at {} has format version {}", address_.describe(), found.front()),
        "Upgrade hubward.");
  }
  return connection;
}

Result<Values> Pool::send(net::Stream& stream, Args command) const {
  const Result<Reply> reply = exchange(stream, command);
  if (!reply) return unusable(reply.error().cause);
  Values values;
  collect(**reply, values);
  if ((*reply)->type != REDIS_REPLY_ERROR) return values;
  Error error = unusable(values.front()).value();
  error.server_message = values.front();
  return fail(std::move(error));
}

Failure Pool::unusable(std::string_view why) const {
  return fail(ErrorKind::failed,
              fmt::format("the shared store at {} is unavailable ({})", address_.describe(), why),
              "Try again shortly; if it lasts, tell the server's operator.");
}

}  // namespace hubward::redis
