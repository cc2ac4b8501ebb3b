// Connections to Redis or Valkey, for any number of threads.
#pragma once

#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/deadline.hpp"
#include "store/redis/address.hpp"

struct redisContext;

namespace hubward::redis {

/// The strings and numbers of a reply, in order. Nil gives none.
using Values = std::vector<std::string>;
using Words = std::initializer_list<std::string_view>;

class Pool {
 public:
  /// The store is taken only if its `version_key` holds `version`, or nothing yet.
  Pool(Address address, std::string_view version_key, std::string_view version)
      : address_(std::move(address)), version_key_(version_key), version_(version) {}

  /// If a kept connection turns out to be dead, the command is sent once more. So it has to be one
  /// that does no harm if it has run already.
  Result<Values> run(Words command);

 private:
  struct Close {
    void operator()(redisContext* context) const;
  };
  using Connection = std::unique_ptr<redisContext, Close>;

  Result<Connection> connect();
  Result<Values> send(redisContext& context, Words command) const;
  [[nodiscard]] Failure unusable(std::string_view why) const;

  Address address_;
  std::string_view version_key_;
  std::string_view version_;
  std::mutex mutex_;
  std::vector<Connection> idle_;
  /// While it stalls, calls fail at once rather than each wait for it.
  std::optional<Error> stall_;
  SteadyClock::time_point next_try_;
};

}  // namespace hubward::redis
