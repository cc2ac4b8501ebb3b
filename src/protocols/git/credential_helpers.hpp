// git's side of the credential helper protocol.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"

namespace hubward::git {

using CredentialQuery = std::multimap<std::string, std::string, std::less<>>;

/// Lines of `key=value`, up to the first empty one.
CredentialQuery parse_credential_query(std::string_view text);

/// Whether the git that asks is pushing. It does not say, so this looks at the parent processes.
bool is_asked_by_a_push();

/// git hands a credential that has worked to each of its helpers for that origin, to be stored.
/// These are the ones that may do so, as git is set up in the working directory.
Result<std::vector<std::string>> storing_helpers(std::string_view origin,
                                                 const Environment& environment,
                                                 const Deadline& deadline);

}  // namespace hubward::git
