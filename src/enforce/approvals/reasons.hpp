// From a ruling that asks to the request that a person will see.
#pragma once

#include <vector>

#include "enforce/approvals/approval_request.hpp"
#include "enforce/evaluation.hpp"

namespace hubward::enforce {

/// Each reason once.
std::vector<Hold> holds_of(const std::vector<policy::Hit>& questions, const Proposal& proposal,
                           const Atlas& atlas, const Redactor& redactor);

/// All of it that tells what would happen.
ApprovalRequest request_for(const Assessment& assessment, const Proposal& proposal,
                            std::vector<Hold> holds, const Redactor& redactor);

void quote_overlaps(ApprovalRequest& request, const Assessment& assessment,
                    const Proposal& proposal, const Labels& labels, const Redactor& redactor);

}  // namespace hubward::enforce
