#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/secret.hpp"

namespace hubward::redis {

struct Address {
  /// Parses `redis[s]://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]` or
  /// `unix://[[USER]:PASSWORD@]/PATH`. No error quotes the text.
  static Result<Address> parse(std::string_view url);

  /// Returns the address without the password.
  [[nodiscard]] std::string describe() const;

  /// For a Unix socket, the host is its path.
  std::string host;
  int port = 6379;
  std::string database = "0";
  std::string user;
  Secret password;
  bool uses_tls = false;
};

}  // namespace hubward::redis
