// Some files decide what hubward allows, so no other user must be able to change them.
#pragma once

#include <string>

#include <sys/types.h>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward {

/// Works like `is_present`, but is also true if the folder exists and cannot be searched.
bool may_be_present(const Path& path);

/// Fails, and suggests a fix, if anyone but `owner` and root could change the folder or where its
/// path leads. A sticky folder passes, since nobody can replace another user's entry.
Result<> check_trusted_folder(const Path& path, uid_t owner);

/// Works like `read_file`, but fails if others could change the file or any step of its path.
Result<std::string> read_trusted_file(const Path& path, std::size_t limit, uid_t owner);

}  // namespace hubward
