// These helpers work on files and folders. Whatever they create is private to the user.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/descriptor.hpp"
#include "base/result.hpp"

namespace hubward {

using Path = std::filesystem::path;

/// `flags` are those of open(2). Children do not inherit the descriptor.
Result<Descriptor> open_file(const Path& path, int flags);

/// Reads a regular file of at most `limit` bytes; a pipe or device is refused without blocking.
Result<std::string> read_file(const Path& path, std::size_t limit);

/// Works like `read_file`, but returns only the first `count` bytes.
Result<std::string> read_prefix(const Path& path, std::size_t count);

/// These two are for a path that an agent chose. They refuse `sandbox_private_folder`, however the
/// path leads there.
Result<std::string> read_named_file(const Path& path, std::size_t limit);
Result<std::string> read_named_prefix(const Path& path, std::size_t count);

/// Replaces the file atomically, so that neither a reader nor a kill sees it half written.
Result<> replace_file(const Path& path, std::string_view content);

/// Writes in place, for a file that a lock guards and whose loss does no harm. Replacing the file
/// would make some file systems flush it to disk at once.
Result<> overwrite_file(const Path& path, std::string_view content);

Result<> create_folders(const Path& path);
Result<> remove_tree(const Path& path);

/// Returns whether anything, even a dangling symlink, has this name.
bool is_present(const Path& path);

/// Returns the names in a folder, unsorted.
Result<std::vector<std::string>> list_folder(const Path& path);

/// Returns whether `path` is `folder` or lies below it, once symlinks are followed.
bool is_within(const Path& path, const Path& folder);

enum class LockMode : std::uint8_t { shared, exclusive };

/// Locks an open file or folder against other threads and processes, until every copy of the
/// descriptor is closed. `while_waiting` is called periodically while another has the lock.
Result<Descriptor> lock(Descriptor file, LockMode mode, const Deadline& deadline,
                        const std::function<void()>& while_waiting = {});

/// Opens and locks a folder. Fails with `not_found` if it is moved or removed in the meantime.
Result<Descriptor> lock_folder(const Path& path, LockMode mode, const Deadline& deadline,
                               const std::function<void()>& while_waiting = {});

}  // namespace hubward
