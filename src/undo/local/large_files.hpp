// Which of the files that a checkpoint leaves out for their size a command would destroy.
#pragma once

#include <vector>

#include "undo/local/footprint.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct LargeFiles {
  /// The command waits for approval unless these can be saved.
  Words needed;
  /// These are saved if that is cheap.
  Words wanted;
};

/// Of the store's latest checkpoint.
Result<LargeFiles> large_files_lost_by(const std::vector<Discard>& discards, Store& store,
                                       Repository& repository);

/// Fails, and names one, if the latest checkpoint lacks anything at or below the paths.
Result<> check_saved(const Words& paths, Store& store, std::size_t room);

}  // namespace hubward::undo::local
