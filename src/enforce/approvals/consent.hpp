// Finds out whether a person has agreed to what a rule asks about, and otherwise queues the
// question.
#pragma once

#include <optional>
#include <string>

#include "enforce/approvals/approvals.hpp"
#include "enforce/evaluation.hpp"

namespace hubward::enforce {

struct Consent {
  /// Waiting or rejected; or approved, and still to be used up. Empty if no approval is needed.
  std::optional<ApprovalRequest> request;
  /// Who has let it pass, or "".
  std::string approver;

  [[nodiscard]] bool is_given() const { return !request || request->status == Status::approved; }
};

struct ConsentSeeker {
  const Approvals& approvals;
  const Evaluator& assessor;
  /// The caller of a shared server, or nobody.
  const Caller& tenant;

  /// A rejection of the same call goes before any grant, whoever makes the call now.
  Result<Consent> seek(const Session& session, const Request& request,
                       const Evaluation& assessment) const;
};

}  // namespace hubward::enforce
