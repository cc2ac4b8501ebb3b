// Gets the token of the user's `gh auth login` by running gh, since it may be in a keychain.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// Returns the host's name as gh spells it, with the port if there is one.
std::string gh_hostname(const github::Host& host);

/// Returns whether gh's settings list the configured host.
bool has_gh_login(const config::Runtime& runtime);

std::unique_ptr<Source> gh_login_source(const SourceContext& context);

}  // namespace hubward::credentials
