// Formats and parses the lines of the audit log.
#pragma once

#include <string>
#include <string_view>

#include "store/audit/log.hpp"

namespace hubward::store {

/// Returns a JSON object that lacks only the chain's members.
std::string format_audit_line(const AuditEntry& entry);
std::string format_closing_line(const AuditEntry& entry);

struct ParsedLine {
  AuditEntry entry;
  bool is_closing = false;
};

/// The cause of an error completes the sentence "the line …".
Result<ParsedLine> parse_audit_line(std::string_view line);

}  // namespace hubward::store
