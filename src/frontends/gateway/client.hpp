#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "enforce/enforcer.hpp"
#include "frontends/service/limits.hpp"

namespace hubward::gateway {

/// A client is a session of `hubward run`, or one key of a broker.
struct Client {
  enforce::Caller caller;
  enforce::TenantScope tenant;
  /// These `work_in` actions name the checkout in which the session started.
  policy::Actions checkouts;
  /// A local client's programs run on this machine, so a connection can be traced to its process.
  bool is_local = false;
  /// A sandboxed client has no other way out, so the rules judge its connections to other sites
  /// too.
  bool is_sandboxed = false;
  /// Only a remote client is limited.
  std::optional<service::RateLimiter> rate_limiter;
  std::atomic<std::size_t> open_requests = 0;
};

class Clients {
 public:
  Clients() = default;
  Clients(const Clients&) = delete;
  Clients& operator=(const Clients&) = delete;
  virtual ~Clients() = default;

  /// Finds the client that has this secret. A wrong secret is an error with the status 401.
  virtual Result<std::shared_ptr<Client>> authenticate(std::string_view secret) = 0;
  /// Returns how many clients have been seen.
  [[nodiscard]] virtual std::size_t count() const = 0;
};

/// Admits only the holder of `secret`.
std::unique_ptr<Clients> single_client(const Secret& secret, std::shared_ptr<Client> client);
/// Admits the holders of a broker's keys, each under its key's limits.
std::unique_ptr<Clients> key_holders(store::Store& store, std::int64_t requests_per_minute);

}  // namespace hubward::gateway
