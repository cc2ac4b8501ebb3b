#pragma once

#include "snapshot/planning.hpp"

namespace hubward::snapshot {

/// Fails if a copy that the plan needs is damaged.
Result<> check_copies(const Plan& plan, ContentReader& contents);

/// Refs move last, so after a failure a new plan finishes the job.
Result<> carry_out(const Plan& plan, ContentReader& contents, const Environment& environment,
                   const Deadline& deadline);

}  // namespace hubward::snapshot
