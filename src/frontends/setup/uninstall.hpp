#pragma once

#include <span>
#include <vector>

#include "base/config/folders.hpp"
#include "base/deadline.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

struct Removal {
  /// With none, all. What the hosts share goes with the last of them.
  std::span<const Agent* const> hosts;
  /// Whether the state, with the audit log, and the cache go too.
  bool purges = false;
};

/// Reverses what the record holds. It reads no settings, so that broken ones cannot stand in its
/// way. A file that fails stays in the record, and does not stop the others.
Result<std::vector<Outcome>> uninstall(const Removal& removal, const config::Folders& folders,
                                       const Deadline& deadline, Mode mode);

}  // namespace hubward::setup
