// These functions ask GitHub what the enforcer needs to know about an action.
#pragma once

#include "enforce/inspection.hpp"
#include "protocols/github/api.hpp"

namespace hubward::api {

/// Whatever cannot be read stays unknown.
enforce::Inspection inspect_action(const github::Api& api, const policy::Action& action,
                                   bool wants_details);

/// Returns a clause such as "it has been merged", or "" if the merge may still be as it was shown.
std::string why_merge_is_outdated(const github::Api& api, const enforce::PinnedPull& pull);

}  // namespace hubward::api
