// The log names what a write has made or changed, and links to it.
#pragma once

#include "base/json.hpp"
#include "base/redactor.hpp"
#include "enforce/authorization.hpp"
#include "protocols/github/host.hpp"

namespace hubward::api {

/// Sets the outcome's title and link from what was sent and what came back, in any of GitHub's
/// shapes.
void add_write_summary(enforce::Outcome& outcome, const Json& sent, const Json& reply,
                       const github::Host& host, const Redactor& redactor);

}  // namespace hubward::api
