// Pools connections to Redis or Valkey for any number of threads.
#pragma once

#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/deadline.hpp"
#include "protocols/net/tls.hpp"
#include "store/redis/address.hpp"

namespace hubward::redis {

/// A reply is flattened to its strings and numbers, in order. Nil gives no value.
using Values = std::vector<std::string>;
using Args = std::initializer_list<std::string_view>;

class Pool {
 public:
  /// The store is used only if its `version_key` holds `version`, or is not set yet.
  Pool(Address address, std::string_view version_key, std::string_view version)
      : address_(std::move(address)), version_key_(version_key), version_(version) {}

  /// If a pooled connection turns out to be dead, the command is sent once more. So the command
  /// must be safe to run twice.
  Result<Values> run(Args command);

 private:
  using Connection = std::unique_ptr<net::Stream>;

  Result<Connection> open_stream();
  Result<Connection> connect();
  Result<Values> send(net::Stream& stream, Args command) const;
  [[nodiscard]] Failure unusable(std::string_view why) const;

  Address address_;
  std::string_view version_key_;
  std::string_view version_;
  std::mutex mutex_;
  net::TlsContext tls_context_;
  std::vector<Connection> idle_;
  /// While the server stalls, calls fail at once with this error instead of each waiting.
  std::optional<Error> stall_;
  SteadyClock::time_point next_try_;
};

}  // namespace hubward::redis
