// An entry as a line of the audit log, and back.
#pragma once

#include <string>
#include <string_view>

#include "store/audit/log.hpp"

namespace hubward::store {

/// A JSON object that lacks only the chain's members.
std::string line_of(const AuditEntry& entry);
std::string closing_line_of(const AuditEntry& entry);

struct ParsedLine {
  AuditEntry entry;
  bool is_closing = false;
};

/// The error's cause goes on from "the line".
Result<ParsedLine> parse_audit_line(std::string_view line);

}  // namespace hubward::store
