// Reads refs from git's reftable format, which Documentation/technical/reftable in git describes.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"

namespace hubward::git {

/// Maps full ref names to values as in a loose ref's file: an object id, or `ref: ` and a name.
using RefValues = std::map<std::string, std::string, std::less<>>;

/// `folder` holds `tables.list`.
Result<RefValues> read_reftables(const Path& folder);

}  // namespace hubward::git
