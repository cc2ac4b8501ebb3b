#pragma once

#include <string>

#include "store/audit/reader.hpp"

namespace hubward::cli {

/// Formats an audited call as one line for the user. Any text but a plain word is quoted, so that
/// it cannot imitate another column or line.
std::string log_row(const store::AuditedCall& call);

}  // namespace hubward::cli
