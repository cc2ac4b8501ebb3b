// When a mounted file or folder is replaced outside, its mount in the sandbox goes with it.
#pragma once

#include "base/files.hpp"

namespace hubward::sandbox {

/// Makes a path read-only in a running sandbox.
Result<> remount_read_only(const Descriptor& mount_namespace, const Path& path);

}  // namespace hubward::sandbox
