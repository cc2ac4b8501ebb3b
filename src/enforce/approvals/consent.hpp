// Checks whether the user has approved what a rule asks about, and otherwise queues a request.
#pragma once

#include <optional>
#include <string>

#include "enforce/approvals/approvals.hpp"
#include "enforce/evaluation.hpp"

namespace hubward::enforce {

struct Consent {
  /// The request is waiting, rejected, or approved but unused. It is absent if none is needed.
  std::optional<ApprovalRequest> request;
  /// The approver says who or which grant allowed it, or is "".
  std::string approver;

  [[nodiscard]] bool is_given() const { return !request || request->status == Status::approved; }
};

struct ConsentSeeker {
  const Approvals& approvals;
  const Evaluator& assessor;
  /// The tenant is the caller of a shared server, and anonymous in local use.
  const Caller& tenant;

  /// A rejection of the same call overrides any grant, whoever makes the call now.
  Result<Consent> seek(const Session& session, const Request& request,
                       const Evaluation& assessment) const;
};

}  // namespace hubward::enforce
