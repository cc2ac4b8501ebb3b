// The environment in which the real gh runs.
#pragma once

#include <span>
#include <string>

#include "credentials/provider.hpp"

namespace hubward::credentials {

/// Where gh looks for the token of that host.
std::string_view gh_variable_for(const github::Host& host);

/// The user's, with GH_HOST set unless that is gh's default or the user has set it, and without the
/// secrets that only hubward reads.
Environment environment_for_gh(const Environment& users, const github::Host& host);

/// gh has one variable for github.com and its kin, and one for all other hosts. Returns the first
/// of `other_hosts` to which it would send the token that is meant for `host`, or "".
std::string_view stray_host(const github::Host& host, std::span<const std::string> other_hosts);

}  // namespace hubward::credentials
