// Records the files of a work tree as their real bytes, without applying git's filters.
#pragma once

#include "undo/local/scan.hpp"

namespace hubward::undo::local {

/// Returns the content of a regular file, or the target of a symlink.
Result<std::string> read_content(const Path& path, File::Kind kind, std::size_t limit);

/// Adds at most `budget` bytes to the store. Call this inside `Store::update`.
Result<> record_files(Store& store, Repository& repository, const ScanOptions& options,
                      std::size_t budget, const Deadline& deadline);

}  // namespace hubward::undo::local
