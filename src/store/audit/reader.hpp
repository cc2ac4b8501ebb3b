#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "store/audit/log.hpp"

namespace hubward::store {

/// The outcome of a write that has no closing line: it is under way, or its process died.
inline constexpr std::string_view unknown_outcome = "unknown";

/// A line, together with its closing line if it is that of a write.
struct AuditedCall {
  /// With the closing line's outcome and error.
  AuditEntry entry;
  /// As stored. `line` is empty if only the closing line is left.
  std::string line;
  std::string closing_line;
};

struct AuditQuery {
  std::function<bool(const AuditEntry&)> wants;
  /// Only the last so many; 0 for all.
  std::size_t limit = 0;
};

/// Shows calls oldest first, in bounded memory. `warn` hears of each line among them that cannot be
/// read. A log that is not there has no calls. Returns how many were shown.
Result<std::size_t> read_audit_log(const Path& log, const AuditQuery& query,
                                   const std::function<Result<>(const AuditedCall&)>& show,
                                   const Notify& warn);

}  // namespace hubward::store
