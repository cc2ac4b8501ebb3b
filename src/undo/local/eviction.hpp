// Keeps the stores within `undo.lifetime` and `undo.snapshots_mib`.
#pragma once

#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

/// Eviction is slow if the databases are so large that deleting may outlast the hook's timeout.
enum class Eviction : std::uint8_t { none, quick, slow };

Eviction eviction_due(const StoreFolder& stores, const Strings& in_use);

/// `in_use` names the stores of a command that is about to run; their latest state is kept. Does
/// nothing while an undo runs. If the deadline passes, the next call continues.
Result<> evict(StoreFolder& stores, const Strings& in_use, const Deadline& deadline);

}  // namespace hubward::undo::local
