#include "frontends/console/session_auth.hpp"

#include "support/testing.hpp"

namespace hubward::console {

TEST(SessionAuth, ALinkExpiresButAKeyDoesNot) {
  SessionAuth session_auth;
  const SteadyClock::time_point start;
  EXPECT_FALSE(session_auth.is_valid_key(""));
  EXPECT_FALSE(session_auth.redeem("", start));

  const Secret first = session_auth.new_link_secret(start);
  const Secret key = ok(session_auth.redeem(first.reveal(), start + link_lifetime - Duration(1)));
  const Secret second = session_auth.new_link_secret(start);
  const Result<Secret> late = session_auth.redeem(second.reveal(), start + link_lifetime);
  ASSERT_FALSE(late);
  EXPECT_EQ(late.error().cause, "this link has expired");
  EXPECT_TRUE(session_auth.is_valid_key(key.reveal()));
}

TEST(SessionAuth, OnlyTheNewestLinkCounts) {
  SessionAuth session_auth;
  const SteadyClock::time_point now;
  const Secret older = session_auth.new_link_secret(now);
  const Secret newer = session_auth.new_link_secret(now);
  EXPECT_FALSE(session_auth.redeem(older.reveal(), now));
  EXPECT_TRUE(session_auth.redeem(newer.reveal(), now));
}

}  // namespace hubward::console
