#include "store/redis/pool.hpp"

#include <span>

#include <fcntl.h>
#include <fmt/format.h>
#include <hiredis/hiredis.h>

namespace hubward::redis {
namespace {

constexpr timeval stall_timeout{.tv_sec = 2, .tv_usec = 0};
constexpr std::chrono::seconds stall_backoff{1};
constexpr std::size_t max_idle_connections = 32;

void collect(const redisReply& reply, Values& values) {
  if (reply.type == REDIS_REPLY_INTEGER) values.push_back(std::to_string(reply.integer));
  if (reply.str != nullptr) values.emplace_back(reply.str, reply.len);
  for (const redisReply* element : std::span(reply.element, reply.elements))
    collect(*element, values);
}

}  // namespace

void Pool::Close::operator()(redisContext* context) const { redisFree(context); }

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
  if (!connection || (connection->err != 0 && !has_stalled())) {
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

Result<Pool::Connection> Pool::connect() {
  const char* host = address_.host.c_str();
  Connection connection(address_.host.starts_with('/')
                            ? redisConnectUnixWithTimeout(host, stall_timeout)
                            : redisConnectWithTimeout(host, address_.port, stall_timeout));
  if (!connection) return unusable("out of memory");
  if (connection->err != 0 || redisSetTimeout(connection.get(), stall_timeout) != REDIS_OK) {
    return unusable(static_cast<const char*>(connection->errstr));
  }
  fcntl(connection->fd, F_SETFD, FD_CLOEXEC);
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

Result<Values> Pool::send(redisContext& context, Args command) const {
  std::vector<const char*> argv;
  std::vector<std::size_t> sizes;
  for (const std::string_view word : command) {
    argv.push_back(word.empty() ? ""
                                : word.data());  // NOLINT(*-stringview-data-usage): with its size.
    sizes.push_back(word.size());
  }
  const std::unique_ptr<redisReply, void (*)(void*)> reply(
      static_cast<redisReply*>(
          redisCommandArgv(&context, static_cast<int>(argv.size()), argv.data(), sizes.data())),
      freeReplyObject);
  if (!reply) return unusable(static_cast<const char*>(context.errstr));
  if (reply->type == REDIS_REPLY_ERROR) return unusable({reply->str, reply->len});
  Values values;
  collect(*reply, values);
  return values;
}

Failure Pool::unusable(std::string_view why) const {
  return fail(ErrorKind::failed,
              fmt::format("the shared store at {} is unavailable ({})", address_.describe(), why),
              "Try again shortly; if it lasts, tell the server's operator.");
}

}  // namespace hubward::redis
