#pragma once

#include <span>
#include <vector>

#include "base/config/folders.hpp"
#include "base/deadline.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

struct Removal {
  /// An empty list means all agents. The shared parts are removed with the last agent.
  std::span<const Agent* const> targets;
  /// If true, the state, with the audit log, and the cache are removed too.
  bool purges = false;
};

/// Reverses what the record holds. It reads no settings, so broken ones cannot block it. A file
/// that fails stays in the record, and does not stop the others.
Result<std::vector<Outcome>> uninstall(const Removal& removal, const config::Folders& folders,
                                       const Deadline& deadline, Mode mode);

}  // namespace hubward::setup
