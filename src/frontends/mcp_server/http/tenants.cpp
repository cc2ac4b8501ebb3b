#include "frontends/mcp_server/http/tenants.hpp"

namespace hubward::mcp_http {
namespace {

constexpr std::size_t max_tenants = 4096;
constexpr std::chrono::minutes idle_timeout{30};

}  // namespace

std::shared_ptr<Tenant> Tenants::find(const std::string& hash, const Factory& make) {
  // This list outlives the lock, since destroying a tenant may mean removing a clone.
  std::list<Entry> dropped;
  const SteadyClock::time_point now = SteadyClock::now();
  const std::scoped_lock lock(mutex_);
  if (const auto found = by_hash_.find(hash); found != by_hash_.end()) {
    lru_.splice(lru_.begin(), lru_, found->second);
  } else {
    lru_.push_front({hash, make()});
    by_hash_.emplace(lru_.front().hash, lru_.begin());
  }
  lru_.front().seen = now;

  for (auto oldest = std::prev(lru_.end());
       oldest != lru_.begin() &&
       (lru_.size() > max_tenants || now - oldest->seen > idle_timeout);) {
    const auto entry = oldest--;
    if (entry->tenant.use_count() > 1) continue;
    by_hash_.erase(entry->hash);
    dropped.splice(dropped.end(), lru_, entry);
  }
  return lru_.front().tenant;
}

std::size_t Tenants::size() const {
  const std::scoped_lock lock(mutex_);
  return lru_.size();
}

}  // namespace hubward::mcp_http
