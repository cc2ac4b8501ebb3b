#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "store/audit/anchor.hpp"

namespace hubward::store {

/// The audit log as it was at one moment. Writers wait only while its files are opened.
struct AuditSnapshot {
  Path log;
  std::optional<AuditAnchor> anchor;
  /// Why there is none, if its file is not just absent or empty.
  std::optional<Error> anchor_problem;
  /// By number, without those that the anchor has let go.
  std::map<std::int64_t, AuditFile> older;
  std::optional<AuditFile> current;

  /// Creates and changes nothing.
  static Result<AuditSnapshot> take(const Path& log);

  /// Oldest first.
  [[nodiscard]] std::vector<const AuditFile*> files() const;
};

}  // namespace hubward::store
