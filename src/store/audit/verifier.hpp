#pragma once

#include <string>

#include "base/deadline.hpp"
#include "base/files.hpp"

namespace hubward::store {

struct AuditVerification {
  std::size_t lines = 0;
  std::size_t files = 0;
  /// Lines that a crash or a full disk has cut short. They are no breaks.
  std::size_t torn = 0;
  std::size_t breaks = 0;
  /// The hash of the last line.
  std::string head;
};

/// Tells `report` of each break, as "FILE:LINE: what", while others may go on appending.
Result<AuditVerification> verify_audit_log(const Path& log, const Notify& report);

}  // namespace hubward::store
