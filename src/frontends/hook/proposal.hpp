// How a held command is put to a person, and what makes it the same command when it is repeated.
#pragma once

#include "enforce/request.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::guard {

/// It refers to both arguments.
enforce::ApprovalSubject proposal_for(const Request& request, const policy::Actions& actions);

}  // namespace hubward::guard
