#pragma once

#include <thread>

#include "base/process.hpp"
#include "store/redis/store.hpp"
#include "support/testing.hpp"

namespace hubward {

/// A real one, which ends with this object.
class RedisServer {
 public:
  explicit RedisServer(const Path& socket)
      : address{.host = socket}, running_([socket](const std::stop_token& stop) {
          std::ignore =
              run({.argv = {"redis-server", "--port", "0", "--save", "", "--unixsocket", socket},
                   .environment = Environment::of_this_process().for_child({})},
                  Deadline(std::chrono::minutes(5), stop));
        }) {
    for (const Deadline deadline = ample_time(); !redis::check_server(address, ignore_progress);)
      ok(deadline.sleep(Duration(5)));
  }

  redis::Address address;

 private:
  std::jthread running_;
};

}  // namespace hubward
