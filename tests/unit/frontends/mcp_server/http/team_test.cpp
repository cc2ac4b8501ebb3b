#include "frontends/mcp_server/http/tenant.hpp"
#include "store/redis/address.hpp"
#include "support/testing.hpp"

namespace hubward::mcp_http {

using namespace std::chrono_literals;

TEST(StoreAddress, IsReadAsPeopleWriteIt) {
  const auto parts = [](std::string_view url) {
    const redis::Address address = ok(redis::Address::parse(url));
    return fmt::format("{}|{}|{}|{}", address.describe(), address.database, address.user,
                       address.password.reveal());
  };
  EXPECT_EQ(parts("redis://cache"), "cache:6379|0||");
  EXPECT_EQ(parts("REDIS://me:p@ss%20w/d@[::1]:7000/2"), "::1:7000|2|me|p@ss w/d");
  EXPECT_EQ(parts("valkey://secret@cache/"), "cache:6379|0||secret");
  EXPECT_EQ(parts("unix:///run/a@b.sock"), "/run/a@b.sock|0||");
  for (const char* url :
       {"", "cache:6379", "redis://", "redis://cache:0", "redis://cache/x", "unix://run"}) {
    EXPECT_EQ(error_of(redis::Address::parse(url)).kind, ErrorKind::usage) << url;
  }
}

TEST(RateLimiter, FillsAgainEvenly) {
  service::RateLimiter allowance(3);
  const SteadyClock::time_point start = SteadyClock::now();
  for (int count = 0; count < 3; ++count) EXPECT_EQ(allowance.take(start), std::nullopt);
  EXPECT_EQ(allowance.take(start + 5s), 15s);
  EXPECT_EQ(allowance.take(start + 20s), std::nullopt);
  EXPECT_EQ(allowance.take(start + 20s), 20s);
  for (int count = 0; count < 3; ++count) EXPECT_EQ(allowance.take(start + 1h), std::nullopt);
  EXPECT_NE(allowance.take(start + 1h), std::nullopt);
}

}  // namespace hubward::mcp_http
