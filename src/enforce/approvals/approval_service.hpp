// Carries out and logs what the user decides, at the terminal or in the console.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "enforce/approvals/approvals.hpp"

namespace hubward::enforce {

/// The hook stops an agent from running the user's commands. This does so where there is no hook.
Result<> refuse_if_run_by(const Caller& agent,
                          const std::vector<Caller>& ancestors = process_ancestors());

/// The log names the user so.
inline constexpr std::string_view user_caller = "person";

Result<> log_answer(const Path& audit_file, const ApprovalRequest& request,
                    const ApprovalResponse& answer);

struct ApprovalService {
  const Approvals& approvals;
  Path audit_file;
  /// The log records the approver, which is "terminal" or "console".
  std::string approver;
  /// This is called if a line cannot be logged.
  Notify warn;
  /// The ancestors are read at the start, since a long-running process may be reparented.
  std::vector<Caller> ancestors = process_ancestors();
  /// If this is set, it returns why a merge can no longer happen as it was shown, or else "".
  std::function<std::string(const PinnedPull&)> why_outdated;

  /// Takes the merges whose pull requests have moved on out of the queue.
  Result<> remove_outdated() const;
  /// Takes a request out of the queue without an answer, so its agent may ask again.
  Result<> dismiss(const ApprovalRequest& request) const;
  /// Returns the unanswered requests, oldest first.
  Result<std::vector<ApprovalRequest>> waiting() const;
  /// Returns the grants that the answer made.
  Result<std::vector<Grant>> answer(const ApprovalRequest& shown, ApprovalResponse answer) const;
  /// `id` may be in any letter case. Returns nothing if no grant has it.
  Result<std::optional<Grant>> end_grant(std::string_view id) const;
  Result<> change_expiry(Grant grant, store::Time expiry) const;
  /// Logs any other action of the user.
  void log(std::string_view verb, std::string_view what, std::string request = {}) const;
  /// Removes the request, and fails, if it is outdated.
  Result<> check_current(const ApprovalRequest& request) const;
};

}  // namespace hubward::enforce
