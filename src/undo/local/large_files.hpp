// Finds the files that a command would destroy and that a checkpoint omits because of their size.
#pragma once

#include <vector>

#include "undo/local/footprint.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct LargeFiles {
  /// The command needs approval unless these files can be saved.
  Strings needed;
  /// These files are saved if that is cheap.
  Strings wanted;
};

/// Looks at the store's latest checkpoint.
Result<LargeFiles> large_files_lost_by(const std::vector<Discard>& discards, Store& store,
                                       Repository& repository);

/// Fails, naming the file, if the latest checkpoint lacks anything at or below the paths.
Result<> check_saved(const Strings& paths, Store& store, std::size_t budget);

}  // namespace hubward::undo::local
