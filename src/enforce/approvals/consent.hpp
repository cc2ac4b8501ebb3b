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
  /// This very call has queued the request.
  bool is_new = false;

  [[nodiscard]] bool is_given() const { return !request || request->status == Status::approved; }
};

struct ConsentChecker {
  const Approvals& approvals;
  const Evaluator& evaluator;
  /// The tenant is the caller of a shared server, and anonymous in local use.
  const Caller& tenant;

  /// A rejection of the same call overrides any grant, whoever makes the call now.
  Result<Consent> check(const Session& session, const Request& request,
                        const Evaluation& evaluation) const;
  /// Returns no grant unless they cover all the questions.
  Result<std::vector<Grant>> covering_grants(const Session& session, const Request& request,
                                             const Evaluation& evaluation) const;
};

}  // namespace hubward::enforce
