// Keeps the stores within `undo.lifetime` and `undo.snapshots_mib`.
#pragma once

#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

/// Deleting from a large database may take longer than a hook has.
enum class Eviction : std::uint8_t { none, quick, slow };

Eviction eviction_due(const StoreFolder& stores, const Words& in_use);

/// `in_use` names the stores of a command that is about to run, whose latest state stays whole. It
/// does nothing while an undo runs, and goes on at the next call if the time is up.
Result<> evict(StoreFolder& stores, const Words& in_use, const Deadline& deadline);

}  // namespace hubward::undo::local
