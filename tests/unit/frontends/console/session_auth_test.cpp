#include "frontends/console/session_auth.hpp"

#include "support/testing.hpp"

namespace hubward::console {

TEST(Doorkeeper, ALinkExpiresButAKeyDoesNot) {
  Doorkeeper doorkeeper;
  const SteadyClock::time_point start;
  EXPECT_FALSE(doorkeeper.admits(""));
  EXPECT_FALSE(doorkeeper.redeem("", start));

  const Secret first = doorkeeper.invite(start);
  const Secret key = ok(doorkeeper.redeem(first.reveal(), start + link_lifetime - Duration(1)));
  const Secret second = doorkeeper.invite(start);
  const Result<Secret> late = doorkeeper.redeem(second.reveal(), start + link_lifetime);
  ASSERT_FALSE(late);
  EXPECT_EQ(late.error().cause, "this link has expired");
  EXPECT_TRUE(doorkeeper.admits(key.reveal()));
}

TEST(Doorkeeper, OnlyTheNewestLinkCounts) {
  Doorkeeper doorkeeper;
  const SteadyClock::time_point now;
  const Secret older = doorkeeper.invite(now);
  const Secret newer = doorkeeper.invite(now);
  EXPECT_FALSE(doorkeeper.redeem(older.reveal(), now));
  EXPECT_TRUE(doorkeeper.redeem(newer.reveal(), now));
}

}  // namespace hubward::console
