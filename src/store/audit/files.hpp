// The audit log's files are `audit.jsonl`, the older `audit.000001.jsonl` and so on, and
// `audit.anchor`. A file keeps its number, so that rotating takes one rename.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace hubward::store {

Path anchor_file(const Path& log);
Path older_file(const Path& log, std::int64_t number);
/// Returns the numbers of the rotated files that exist, oldest first.
Result<std::vector<std::int64_t>> older_numbers(const Path& log);

struct AuditLine {
  /// The text has no line break, and is truncated if it is longer than any line hubward writes.
  std::string_view text;
  /// This is the offset just after the line.
  std::size_t end = 0;
  bool has_newline = false;
};

/// Holds an open regular file, and its size when it was opened.
struct AuditFile {
  Path path;
  Descriptor descriptor;
  std::size_t size = 0;

  /// With O_CREAT in `flags`, this also creates the folder, and makes the file private. With a
  /// `mode`, it locks the file, and `size` is measured once the lock is held.
  static Result<AuditFile> open(const Path& path, int flags, std::optional<LockMode> mode = {});

  /// Returns fewer bytes if the file ends first.
  [[nodiscard]] Result<std::string> read(std::size_t offset, std::size_t count) const;
  /// Visits the lines from `offset` up to `size`, in bounded memory.
  Result<> for_each_line(std::size_t offset,
                         const std::function<Result<>(const AuditLine&)>& visit) const;
};

}  // namespace hubward::store
