#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "store/audit/anchor.hpp"

namespace hubward::store {

/// A snapshot is the audit log at one moment. Writers wait only while its files are opened.
struct AuditSnapshot {
  Path log;
  std::optional<AuditAnchor> anchor;
  /// This says why there is no anchor, unless its file is just absent or empty.
  std::optional<Error> anchor_error;
  /// These are the rotated files by number, without those that the anchor has dropped.
  std::map<std::int64_t, AuditFile> older;
  std::optional<AuditFile> current;

  /// Taking a snapshot creates and changes nothing.
  static Result<AuditSnapshot> take(const Path& log);

  /// Returns the oldest file first.
  [[nodiscard]] std::vector<const AuditFile*> files() const;
};

}  // namespace hubward::store
