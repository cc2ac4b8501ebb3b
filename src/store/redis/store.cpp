// A table is a hash, `hubward:values:TABLE`, whose values are `EXPIRY VALUE`, and a sorted set,
// `hubward:expiries:TABLE`, which finds the expired records. `hubward:version` has the version of
// this format.
#include "store/redis/store.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/redis/pool.hpp"

namespace hubward::redis {
namespace {

using store::Record;
using store::Time;

constexpr std::string_view version_key = "hubward:version";
constexpr std::string_view store_format = "1";

/// A compare-and-swap that is resent fails: an approval can be lost, but not used twice. An
/// abandoned table is deleted a day after its last record has expired.
constexpr std::string_view change_script = R"(
local values, expiries = KEYS[1], KEYS[2]
local key, value, expiry, now, expected = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
if expected then
  local ends = tonumber(redis.call('ZSCORE', expiries, key) or 0)
  local stored = ends > now and redis.call('HGET', values, key) or ' '
  if stored:sub(stored:find(' ') + 1) ~= expected then return 0 end
end
local function drop(name)
  redis.call('HDEL', values, name)
  redis.call('ZREM', expiries, name)
end
for _, old in ipairs(redis.call('ZRANGEBYSCORE', expiries, '-inf', now, 'LIMIT', 0, 100)) do drop(old) end
if value == '' then drop(key) return 1 end
redis.call('HSET', values, key, expiry .. ' ' .. value)
redis.call('ZADD', expiries, expiry, key)
local left = tonumber(redis.call('ZREVRANGE', expiries, 0, 0, 'WITHSCORES')[2]) - now
for _, name in ipairs(KEYS) do
  if left > 1e9 then redis.call('PERSIST', name) else redis.call('EXPIRE', name, left + 86400) end
end
return 1)";

std::string values_key(std::string_view table) { return fmt::format("hubward:values:{}", table); }
std::string expiries_key(std::string_view table) {
  return fmt::format("hubward:expiries:{}", table);
}
std::string to_unix_text(Time time) { return std::to_string(time.time_since_epoch().count()); }

Record parse_record(std::string key, std::string_view stored) {
  const Time expiry{std::chrono::seconds(parse_integer(take_until(stored, ' ')).value_or(0))};
  return {std::move(key), std::string(stored), expiry};
}

class SharedStore final : public store::Store {
 public:
  explicit SharedStore(Address address) : pool_(std::move(address), version_key, store_format) {}

  Result<std::string> get(std::string_view table, std::string_view key, Time now) override {
    const Values found = TRY(pool_.run({"HGET", values_key(table), key}));
    Record record = parse_record({}, found.empty() ? std::string_view() : found.front());
    return record.expiry > now ? std::move(record.value) : "";
  }

  Result<std::vector<Record>> list(std::string_view table, Time now) override {
    Values found = TRY(pool_.run({"HGETALL", values_key(table)}));
    std::vector<Record> records;
    for (std::size_t at = 0; at + 1 < found.size(); at += 2) {
      Record record = parse_record(std::move(found[at]), found[at + 1]);
      if (record.expiry > now) records.push_back(std::move(record));
    }
    std::ranges::sort(records, {}, &Record::key);
    return records;
  }

  Result<> put(std::string_view table, const Record& record, Time now) override {
    TRY(change(table, record, now));
    return {};
  }

  Result<bool> compare_and_swap(std::string_view table, std::string_view expected,
                                const Record& record, Time now) override {
    return TRY(change(table, record, now, expected)) == Values{"1"};
  }

  Result<> clear(std::string_view table) override {
    TRY(pool_.run({"DEL", values_key(table), expiries_key(table)}));
    return {};
  }

 private:
  Result<Values> change(std::string_view table, const Record& record, Time now, auto... expected) {
    return pool_.run({"EVAL", change_script, "2", values_key(table), expiries_key(table),
                      record.key, record.value, to_unix_text(record.expiry), to_unix_text(now),
                      expected...});
  }

  Pool pool_;
};

}  // namespace

std::unique_ptr<store::Store> shared_store(Address address) {
  return std::make_unique<SharedStore>(std::move(address));
}

Result<> check_server(const Address& address, const Notify& warn) {
  Pool pool(address, version_key, store_format);
  TRY(pool.run({"PING"}));
  // A hosted server may refuse INFO.
  for (const std::string& info : pool.run({"INFO"}).value_or(Values())) {
    if (contains(info, "aof_enabled:0")) {
      warn(
          "the shared store has `appendonly no`, so a restart of it can forget what agents have "
          "read, and bring back revoked keys.");
    }
    if (contains(info, "maxmemory_policy:") && !contains(info, "maxmemory_policy:noeviction")) {
      warn(
          "the shared store may evict what agents have read. Set its maxmemory-policy to "
          "noeviction.");
    }
  }
  return {};
}

}  // namespace hubward::redis
