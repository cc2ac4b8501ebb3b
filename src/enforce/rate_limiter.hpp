// Counts writes against their rate caps, in a sliding window that stores when each write expires.
#pragma once

#include "enforce/policy/rate_cap.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// A reservation counts one write against one cap.
struct Reservation {
  policy::RateCap cap;
  store::Time expiry;
};

/// Fails, saying when to try again, if the cap is reached.
Result<Reservation> reserve_write(const Storage& storage, const policy::RateCap& cap);

/// A reservation that cannot be released expires by itself, which errs on the safe side.
void release_write(const Storage& storage, const Reservation& reservation);

}  // namespace hubward::enforce
