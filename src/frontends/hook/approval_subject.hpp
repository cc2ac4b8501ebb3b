// Describes a command for an approval prompt, and identifies it when it is repeated.
#pragma once

#include "enforce/request.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::guard {

/// The result keeps references to both arguments.
enforce::ApprovalSubject approval_subject_for(const Request& request,
                                              const policy::Actions& actions);

}  // namespace hubward::guard
