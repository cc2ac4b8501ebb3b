// The browser returns to this loopback address after a login.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "protocols/http/server.hpp"

namespace hubward::credentials {

class Callback {
 public:
  /// Port 0 stands for any free one.
  static Result<Callback> listen_on(std::uint16_t port);

  [[nodiscard]] std::string url() const;

  /// Returns the query of the first request that carries `state`. Any program or web page can send
  /// a request, so the others are refused and the wait goes on.
  Result<Json> await(std::string_view state, const Deadline& deadline) const;

 private:
  std::unique_ptr<http::Server> server_;
};

}  // namespace hubward::credentials
