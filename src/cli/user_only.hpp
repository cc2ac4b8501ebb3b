// The hook stops an agent from running these commands, and this does so where there is no hook.
#pragma once

#include "enforce/approvals/approval_service.hpp"

namespace hubward::cli {

inline Result<> refuse_if_run_by_agent() {
  const std::vector<enforce::Caller> ancestors = enforce::process_ancestors();
  for (const enforce::Caller& ancestor : ancestors)
    TRY(enforce::refuse_if_run_by(ancestor, ancestors));
  return {};
}

}  // namespace hubward::cli
