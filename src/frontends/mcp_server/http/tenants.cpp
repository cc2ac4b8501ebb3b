#include "frontends/mcp_server/http/tenants.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_tenants = 4096;
constexpr std::chrono::minutes longest_absence{30};

}  // namespace

std::shared_ptr<Tenant> Tenants::find(const std::string& hash, const Make& make) {
  // This list outlives the lock, since destroying a tenant may mean removing a clone.
  std::list<Entry> dropped;
  const SteadyClock::time_point now = SteadyClock::now();
  const std::scoped_lock lock(mutex_);
  if (const auto found = by_hash_.find(hash); found != by_hash_.end()) {
    latest_first_.splice(latest_first_.begin(), latest_first_, found->second);
  } else {
    latest_first_.push_front({hash, make()});
    by_hash_.emplace(latest_first_.front().hash, latest_first_.begin());
  }
  latest_first_.front().seen = now;

  for (auto oldest = std::prev(latest_first_.end());
       oldest != latest_first_.begin() &&
       (latest_first_.size() > most_tenants || now - oldest->seen > longest_absence);) {
    const auto entry = oldest--;
    if (entry->tenant.use_count() > 1) continue;
    by_hash_.erase(entry->hash);
    dropped.splice(dropped.end(), latest_first_, entry);
  }
  return latest_first_.front().tenant;
}

std::size_t Tenants::size() const {
  const std::scoped_lock lock(mutex_);
  return latest_first_.size();
}

}  // namespace hubward::team
