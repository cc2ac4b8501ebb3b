// Turns a policy result that asks into the request that the user will see.
#pragma once

#include <vector>

#include "enforce/approvals/approval_request.hpp"
#include "enforce/evaluation.hpp"

namespace hubward::enforce {

/// Returns each distinct reason once.
std::vector<ApprovalReason> holds_of(const std::vector<policy::RuleMatch>& questions,
                                     const ApprovalSubject& proposal,
                                     const RepoInfoCache& repo_info, const Redactor& redactor);

/// Fills in the parts of a request that say what would happen.
ApprovalRequest request_for(const Evaluation& assessment, const ApprovalSubject& proposal,
                            std::vector<ApprovalReason> holds, const Redactor& redactor);

void quote_overlaps(ApprovalRequest& request, const Evaluation& assessment,
                    const ApprovalSubject& proposal, const Labels& labels,
                    const Redactor& redactor);

}  // namespace hubward::enforce
