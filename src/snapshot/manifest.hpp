// A snapshot on disk. After the line "hubward snapshot 1" come its members, in the order of
// `transfer` in manifest.cpp, each ended by a NUL: a number in decimal, a list as its length and
// then its elements. It is not JSON, since a path need not be UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "snapshot/snapshot.hpp"

namespace hubward::snapshot {

std::string manifest_of(const Snapshot& snapshot);

/// Fails for one that is damaged or of a later format.
Result<Snapshot> read_manifest(std::string_view manifest);

}  // namespace hubward::snapshot
