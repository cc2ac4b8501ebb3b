// Carries out and logs what the person in charge decides, at the terminal or in the console.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "enforce/approvals/approvals.hpp"

namespace hubward::enforce {

/// The hook stops an agent from running the person's commands. This does so where there is no hook.
Result<> refuse_if_run_by(const Caller& agent,
                          const std::vector<Caller>& ancestors = process_ancestors());

struct ApprovalService {
  const Approvals& approvals;
  Path audit_file;
  /// For the log: "terminal" or "console".
  std::string approver;
  /// Hears of a line that could not be logged.
  Notify warn;
  /// As they were at the start: a process that is left running loses sight of them.
  std::vector<Caller> ancestors = process_ancestors();

  /// Oldest first.
  Result<std::vector<ApprovalRequest>> waiting() const;
  /// Gives the grants that the answer made.
  Result<std::vector<Grant>> answer(const ApprovalRequest& shown, ApprovalResponse answer) const;
  /// `id` may be in any letter case. Gives nothing if no grant has it.
  Result<std::optional<Grant>> end_grant(std::string_view id) const;
  /// Logs something else that the person does.
  void log(std::string_view verb, std::string_view what, std::string request = {}) const;
};

}  // namespace hubward::enforce
