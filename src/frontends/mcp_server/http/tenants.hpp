// This is an LRU cache of recent callers. An evicted caller loses only its caches: labels,
// approvals and rate limits are in the store.
#pragma once

#include <list>
#include <unordered_map>

#include "frontends/mcp_server/http/tenant.hpp"

namespace hubward::mcp_http {

class Tenants {
 public:
  using Factory = std::function<std::shared_ptr<Tenant>()>;

  /// `hash` is the hash of the caller's token or key.
  std::shared_ptr<Tenant> find(const std::string& hash, const Factory& make);
  [[nodiscard]] std::size_t size() const;

 private:
  struct Entry {
    std::string hash;
    std::shared_ptr<Tenant> tenant;
    SteadyClock::time_point seen;
  };

  mutable std::mutex mutex_;
  std::list<Entry> lru_;
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_hash_;
};

}  // namespace hubward::mcp_http
