// A merge is described with all that a maintainer would look at first.
#pragma once

#include "enforce/inspection.hpp"
#include "protocols/github/api.hpp"

namespace hubward::api {

/// Fills in the warnings and the details. `pull` is GitHub's object for the pull request.
void describe_merge(enforce::Inspection& inspection, const github::Api& api,
                    const github::Route& repository, const Json& pull);

}  // namespace hubward::api
