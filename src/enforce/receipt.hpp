// What the enforcer has to know again once a request has ended. Entry points only carry it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enforce/rate_limiter.hpp"
#include "store/audit/log.hpp"

namespace hubward::enforce {

/// The log's line for one write of a command.
struct WriteLine {
  store::AuditEntry entry;
  bool is_by_gh = false;
  /// Whether the command's outcome is this write's too.
  bool takes_outcome = false;
};

struct Receipt {
  /// Of a call: its line, which is logged when it ends unless it writes.
  std::optional<store::AuditEntry> line;
  /// The ids of the writes that are logged, and wait for their closing lines.
  std::vector<std::string> open_writes;
  std::vector<Reservation> slots;
  /// Of a command that the host asks about: its request, and what to log if it turns out to run.
  std::string request_digest;
  std::vector<WriteLine> writes_if_run;

  /// Whether a command's end is worth reporting.
  [[nodiscard]] bool awaits_outcome() const {
    return !open_writes.empty() || !request_digest.empty() || !writes_if_run.empty();
  }
};

/// A command's receipt goes from the hook before it to the hook after it.
Json stored_form(const Receipt& receipt);
Receipt receipt_from(const Json& stored);

}  // namespace hubward::enforce
