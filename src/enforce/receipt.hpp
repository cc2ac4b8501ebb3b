// A receipt holds what the enforcer needs once a request has ended. Entry points only carry it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enforce/rate_limiter.hpp"
#include "store/audit/log.hpp"

namespace hubward::enforce {

/// Holds the audit line for one write of a command.
struct WriteLine {
  store::AuditEntry entry;
  bool is_by_gh = false;
  /// The command's outcome is also this write's outcome.
  bool shares_outcome = false;
};

struct Receipt {
  /// A tool call has a line, which is logged when the call ends unless it writes.
  std::optional<store::AuditEntry> line;
  /// The writes with these ids are logged, and await their closing lines.
  std::vector<std::string> open_writes;
  std::vector<Reservation> reservations;
  /// If the agent prompts the user, these name the pending request and what to log if it runs.
  std::string request_digest;
  std::vector<WriteLine> writes_if_run;

  /// Returns whether the command's end has to be reported.
  [[nodiscard]] bool awaits_outcome() const {
    return !open_writes.empty() || !request_digest.empty() || !writes_if_run.empty();
  }
};

/// A command's receipt is stored between the hook run before it and the one after it.
Json stored_form(const Receipt& receipt);
Receipt receipt_from(const Json& stored);

}  // namespace hubward::enforce
