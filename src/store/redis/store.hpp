// Replicas of the HTTP server share this store in Redis or Valkey.
#pragma once

#include <memory>

#include "base/deadline.hpp"
#include "store/redis/address.hpp"
#include "store/store.hpp"

namespace hubward::redis {

/// The store connects on first use.
std::unique_ptr<store::Store> shared_store(Address address);

/// Fails if the store cannot be used, and warns if it is set up so that it could lose labels.
Result<> check_server(const Address& address, const Notify& warn);

}  // namespace hubward::redis
