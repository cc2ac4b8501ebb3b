// Builds the environment in which the real gh runs.
#pragma once

#include <span>
#include <string>

#include "credentials/provider.hpp"

namespace hubward::credentials {

/// Returns the variable in which gh looks for that host's token.
std::string_view gh_variable_for(const github::Host& host);

/// Returns the user's environment without the secrets that only hubward reads. Sets GH_HOST unless
/// the host is gh's default or the user has set it.
Environment environment_for_gh(const Environment& user_environment, const github::Host& host);

/// gh has one variable for GitHub's own hosts, and one for all others. Returns the first of
/// `other_hosts` to which it would send the token that is meant for `host`, or "".
std::string_view host_sharing_token(const github::Host& host,
                                    std::span<const std::string> other_hosts);

}  // namespace hubward::credentials
