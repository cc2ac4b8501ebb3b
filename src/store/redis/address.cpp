#include "store/redis/address.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::redis {

Result<Address> Address::parse(std::string_view url) {
  const std::string scheme = lowered(take_until(url, ':'));
  const auto malformed = [] {
    return fail(ErrorKind::usage,
                "--state must be sqlite, redis[s]://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE] or "
                "unix:///PATH");
  };
  if (!consume_prefix(url, "//") || !is_among(scheme, "redis rediss valkey valkeys unix"))
    return malformed();

  Address address{.uses_tls = is_among(scheme, "rediss valkeys")};
  if (const std::size_t at = url.rfind('@');
      at != std::string_view::npos && !url.starts_with('/')) {
    std::string_view login = url.substr(0, at);
    if (contains(login, ':')) address.user = percent_decoded(take_until(login, ':'));
    address.password = Secret(percent_decoded(login));
    url.remove_prefix(at + 1);
  }
  if (scheme == "unix") {
    if (!url.starts_with('/')) return malformed();
    address.host = percent_decoded(url);
    return address;
  }
  std::string_view site = take_until(url, '/');
  const bool is_bracketed = consume_prefix(site, "[");
  address.host = take_until(site, is_bracketed ? ']' : ':');
  if (is_bracketed) consume_prefix(site, ":");
  const std::int64_t port = site.empty() ? address.port : parse_integer(site).value_or(0);
  if (!url.empty()) address.database = url;
  if (address.host.empty() || !is_alnum_or(address.host, "-_.:") || port < 1 || port > 65'535 ||
      parse_integer(address.database).value_or(-1) < 0) {
    return malformed();
  }
  address.port = static_cast<int>(port);
  return address;
}

std::string Address::describe() const {
  return host.starts_with('/') ? host : fmt::format("{}:{}", host, port);
}

}  // namespace hubward::redis
