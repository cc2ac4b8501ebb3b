#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "store/audit/log.hpp"

namespace hubward::store {

/// A write without a closing line has this outcome: it is in progress, or its process died.
inline constexpr std::string_view unknown_outcome = "unknown";

/// A call is one line of the log, together with its closing line if it is a write.
struct AuditedCall {
  /// The entry has the closing line's outcome and error.
  AuditEntry entry;
  /// Both lines are as stored. `line` is empty if only the closing line is left.
  std::string line;
  std::string closing_line;
};

using CallVisitor = std::function<Result<>(const AuditedCall&)>;

struct AuditQuery {
  std::function<bool(const AuditEntry&)> matches;
  /// Only this many of the latest calls are shown; 0 shows all.
  std::size_t limit = 0;
  /// No earlier call matches, so the older part of the log need not be read.
  std::optional<std::chrono::system_clock::time_point> since;
};

/// Shows calls oldest first, in bounded memory, and returns their count. Each unreadable line among
/// them goes to `warn`. A missing log has no calls.
Result<std::size_t> read_audit_log(const Path& log, const AuditQuery& query,
                                   const CallVisitor& show, const Notify& warn);

}  // namespace hubward::store
