#pragma once

#include <functional>
#include <optional>

#include "store/audit/files.hpp"
#include "store/audit/line.hpp"

namespace hubward::store {

/// Follows the audit log as it grows and rotates, and reads each line once.
class AuditTail {
 public:
  struct Listener {
    /// The log was truncated or replaced: discard all earlier lines, since reading starts over.
    std::function<void()> on_reset;
    std::function<void(Result<ParsedLine>)> on_line;
  };

  explicit AuditTail(Path log) : log_(std::move(log)) {}

  /// Reports the whole lines that were appended since the last call, oldest first.
  Result<> read_new_lines(const Listener& listener);

 private:
  Path log_;
  /// The file is found by its inode after a rotation. Keeping it open prevents reuse of the inode.
  std::optional<AuditFile> file_;
  std::size_t offset_ = 0;
};

}  // namespace hubward::store
