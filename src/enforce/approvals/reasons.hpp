// Turns a policy result that asks into the request that the user will see.
#pragma once

#include <vector>

#include "enforce/approvals/approval_request.hpp"
#include "enforce/evaluation.hpp"

namespace hubward::enforce {

/// Returns each distinct reason once.
std::vector<ApprovalReason> reasons_of(const std::vector<policy::RuleMatch>& questions,
                                       const ApprovalSubject& subject,
                                       const RepoInfoCache& repo_info, const Redactor& redactor);

/// Fills in the parts of a request that say what would happen.
void describe_request(ApprovalRequest& request, const Evaluation& evaluation,
                      const ApprovalSubject& subject, const Redactor& redactor);

void quote_overlaps(ApprovalRequest& request, const Evaluation& evaluation,
                    const ApprovalSubject& subject, const Labels& labels, const Redactor& redactor);

}  // namespace hubward::enforce
