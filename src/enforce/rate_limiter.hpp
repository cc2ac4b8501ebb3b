// Counts writes against their rate caps. A tally lists when each write that it holds will lapse.
#pragma once

#include "enforce/policy/rate_cap.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// One write's place under one cap.
struct Reservation {
  policy::RateCap cap;
  store::Time expiry;
};

/// Fails, saying when to try again, if the cap is reached.
Result<Reservation> take_slot(const Storage& storage, const policy::RateCap& cap);

/// A slot that cannot be returned lapses by itself, which errs on the safe side.
void return_slot(const Storage& storage, const Reservation& slot);

}  // namespace hubward::enforce
