#include "store/store.hpp"

#include <thread>

#include "base/text.hpp"
#include "store/redis/store.hpp"
#include "support/redis_server.hpp"

namespace hubward::store {

class StoreTest : public testing::TestWithParam<std::string> {
 protected:
  /// Another process's way to the same records, where there is one.
  std::shared_ptr<Store> open() {
    if (GetParam() == "files") return file_store(scratch / "state/records");
    if (GetParam() == "sqlite") return sqlite_store(scratch / "state/state.db");
    if (GetParam() == "memory") return memory;
    if (!server) server.emplace(scratch / "socket");
    return redis::shared_store(server->address);
  }

  std::vector<std::string> keys(Time time) {
    std::vector<std::string> keys;
    for (const Record& record : ok(store->list("shelf", time))) keys.push_back(record.key);
    return keys;
  }

  Scratch scratch;
  std::optional<RedisServer> server;
  std::shared_ptr<Store> memory = memory_store(100);
  std::shared_ptr<Store> store = open();
  Time now{std::chrono::hours(100)};
};

INSTANTIATE_TEST_SUITE_P(Each, StoreTest, testing::Values("sqlite", "files", "memory", "redis"));

TEST_P(StoreTest, ReadingMakesNoFile) {
  EXPECT_EQ(ok(store->get("shelf", "key", now)), "");
  EXPECT_THAT(keys(now), IsEmpty());
  EXPECT_FALSE(is_present(scratch / "state"));
}

TEST_P(StoreTest, KeepsAnyBytesOnTheirOwnShelf) {
  const std::string bytes("\0\xFF\n 1", 5);
  for (const std::string key : {"b", "../a\n", "B"}) {
    ok(store->put("shelf", {key, "a value that is longer"}, now));
    ok(store->put("shelf", {key, bytes}, now));
  }
  ok(store->put("shelf/..", {"b", "other"}, now));
  EXPECT_EQ(ok(open()->get("shelf", "../a\n", now)), bytes);
  EXPECT_THAT(keys(now), ElementsAre("../a\n", "B", "b"));

  ok(store->put("shelf", {"B"}, now));
  EXPECT_THAT(keys(now), ElementsAre("../a\n", "b"));
  ok(store->clear("shelf"));
  EXPECT_THAT(keys(now), IsEmpty());
  EXPECT_EQ(ok(store->get("shelf/..", "b", now)), "other");
}

TEST_P(StoreTest, AnExpiredRecordIsNotThere) {
  const Time expiry = now + std::chrono::seconds(10);
  ok(store->put("shelf", {"key", "old", expiry}, now));
  EXPECT_THAT(keys(expiry - std::chrono::seconds(1)), ElementsAre("key"));
  EXPECT_THAT(keys(expiry), IsEmpty());
  EXPECT_EQ(ok(store->get("shelf", "key", expiry)), "");
  EXPECT_FALSE(ok(store->compare_and_swap("shelf", "old", {"key", "new"}, expiry)));
  EXPECT_TRUE(ok(store->compare_and_swap("shelf", "", {"key", "new"}, expiry)));
  EXPECT_FALSE(ok(store->compare_and_swap("shelf", "", {"key", "newer"}, expiry)));
}

// The count goes round through "no record", so making and removing one race as well.
TEST_P(StoreTest, NoExchangeIsLostAmongThreads) {
  constexpr int threads = 4;
  constexpr int steps = 50;
  constexpr int period = 7;
  const auto count = [this](Store& mine) {
    for (int step = 0; step < steps;) {
      const std::string seen = ok(mine.get("shelf", "count", now));
      const std::int64_t next = (parse_integer(seen).value_or(0) + 1) % period;
      const Record record{"count", next == 0 ? "" : std::to_string(next)};
      if (ok(mine.compare_and_swap("shelf", seen, record, now))) ++step;
    }
  };
  {
    std::vector<std::jthread> counting;
    // Half of them stand for other processes.
    for (int pair = 0; pair < threads / 2; ++pair) {
      counting.emplace_back([&] { count(*store); });
      counting.emplace_back([&] { count(*open()); });
    }
  }
  EXPECT_EQ(ok(store->get("shelf", "count", now)), std::to_string(threads * steps % period));
}

}  // namespace hubward::store
