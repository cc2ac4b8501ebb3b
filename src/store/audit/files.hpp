// The audit log's files: `audit.jsonl`, the older `audit.000001.jsonl` and so on, and
// `audit.anchor`. A file keeps its number, so that rotating takes one rename.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace hubward::store {

Path anchor_file(const Path& log);
Path older_file(const Path& log, std::int64_t number);
/// Those that are there, oldest first.
Result<std::vector<std::int64_t>> older_numbers(const Path& log);

struct AuditLine {
  /// Without its line break, and cut if it is longer than any of ours.
  std::string_view text;
  /// The offset of what follows it.
  std::size_t end = 0;
  bool has_break = false;
};

/// An open regular file, and its size at that moment.
struct AuditFile {
  Path path;
  Descriptor descriptor;
  std::size_t size = 0;

  /// With O_CREAT in `flags`, the folder is made as well, and the file kept private.
  static Result<AuditFile> open(const Path& path, int flags);
  /// As `open`, and `size` is that once the lock is held.
  static Result<AuditFile> open(const Path& path, int flags, Locking locking);

  /// Fewer bytes if the file ends first.
  [[nodiscard]] Result<std::string> read(std::size_t offset, std::size_t count) const;
  /// The lines from an offset up to `size`, in bounded memory.
  Result<> for_each_line(std::size_t offset,
                         const std::function<Result<>(const AuditLine&)>& visit) const;
};

}  // namespace hubward::store
