// Records the files of a work tree: their real bytes, whatever git's filters would make of them.
#pragma once

#include "undo/local/scan.hpp"

namespace hubward::undo::local {

/// The content of a regular file, or the target of a link.
Result<std::string> read_content(const Path& path, File::Kind kind, std::size_t limit);

/// `room` is the most that it may add to the store. Call it in `Store::update`.
Result<> record_files(Store& store, Repository& repository, const ScanOptions& options,
                      std::size_t room, const Deadline& deadline);

}  // namespace hubward::undo::local
