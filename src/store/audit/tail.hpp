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
    /// What was heard so far is void: the log was cut or replaced, and is read from its start.
    std::function<void()> start_over;
    std::function<void(Result<ParsedLine>)> line;
  };

  explicit AuditTail(Path log) : log_(std::move(log)) {}

  /// Tells of the whole lines that have come since the last call, oldest first.
  Result<> read_on(const Listener& listener);

 private:
  Path log_;
  /// It stays open, so that no other file can get its inode, by which it is known after a rotation.
  std::optional<AuditFile> file_;
  std::size_t offset_ = 0;
};

}  // namespace hubward::store
