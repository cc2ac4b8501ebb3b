#pragma once

#include <string>

#include "base/deadline.hpp"
#include "base/files.hpp"

namespace hubward::store {

struct AuditVerification {
  std::size_t lines = 0;
  std::size_t files = 0;
  /// This counts the lines that a crash or a full disk cut short. They are not breaks.
  std::size_t torn = 0;
  std::size_t breaks = 0;
  /// This is the hash of the last line.
  std::string head;
};

/// Reports each break in the chain as "FILE:LINE: what". Writers may append meanwhile.
Result<AuditVerification> verify_audit_log(const Path& log, const Notify& report);

}  // namespace hubward::store
