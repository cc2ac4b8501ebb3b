// The callers that have been seen lately. One who is dropped loses caches alone: labels, approvals
// and rate caps are in the store.
#pragma once

#include <list>
#include <unordered_map>

#include "frontends/mcp_server/http/tenant.hpp"

namespace hubward::team {

class Tenants {
 public:
  using Make = std::function<std::shared_ptr<Tenant>()>;

  /// `hash` is that of the token or key.
  std::shared_ptr<Tenant> find(const std::string& hash, const Make& make);
  [[nodiscard]] std::size_t size() const;

 private:
  struct Entry {
    std::string hash;
    std::shared_ptr<Tenant> tenant;
    SteadyClock::time_point seen;
  };

  mutable std::mutex mutex_;
  std::list<Entry> latest_first_;
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_hash_;
};

}  // namespace hubward::team
