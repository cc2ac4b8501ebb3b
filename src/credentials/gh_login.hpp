// The token of the user's `gh auth login`. gh is asked for it, since it may be in a keychain.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// As gh spells it: with a port, if it has one.
std::string gh_name_of(const github::Host& host);

/// Whether gh's settings list the configured host.
bool has_gh_login(const config::Runtime& runtime);

std::unique_ptr<Source> gh_login_source(const SourceContext& context);

}  // namespace hubward::credentials
