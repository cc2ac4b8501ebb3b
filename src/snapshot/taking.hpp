// From what a command may discard to a snapshot of just that. It changes nothing in a checkout.
#pragma once

#include "base/environment.hpp"
#include "snapshot/contents.hpp"
#include "snapshot/peril.hpp"

namespace hubward::snapshot {

/// It is empty if nothing would be lost.
Result<Snapshot> take(const Perils& perils, ContentWriter& contents, const Environment& environment,
                      const Deadline& deadline);

}  // namespace hubward::snapshot
