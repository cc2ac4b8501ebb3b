#pragma once

#include <string>

#include "store/audit/reader.hpp"

namespace hubward::cli {

/// A call of the audit log as one line for a person. Any text but a plain word is quoted, so that
/// none can pass for another column or line.
std::string log_row(const store::AuditedCall& call);

}  // namespace hubward::cli
