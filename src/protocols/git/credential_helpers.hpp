// Handles git's side of the credential helper protocol.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

using CredentialQuery = std::multimap<std::string, std::string, std::less<>>;

/// Parses `key=value` lines up to the first empty one.
CredentialQuery parse_credential_query(std::string_view text);

/// git does not tell a helper whether it is pushing, so this inspects the parent processes.
bool is_called_from_push();

/// git hands a credential that has worked to each of its helpers for that origin, to be stored.
struct CredentialHelpers {
  /// This is the config value that runs hubward as a helper, or "".
  std::string own_helper;
  /// These programs may store the token. Their arguments are left out, since they may be secret.
  Strings storing_programs;
};

Result<CredentialHelpers> credential_helpers_for(std::string_view origin, const Runner& runner,
                                                 const Deadline& deadline);

/// `line` is the value of a key `credential.….helper`.
bool is_own_helper(std::string_view line);
std::string program_of_helper(std::string_view line);

}  // namespace hubward::git
