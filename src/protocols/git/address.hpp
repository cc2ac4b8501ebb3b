// Which repository a remote's address means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::git {

/// The host of a URL, or of a bare `host[:port]`: in lower case, without user or port.
std::string host_of(std::string_view address);

/// `owner/name` if the address is on `home`, `host/path` if it is elsewhere, and "" for a local
/// path. An ssh alias, such as `work` or `github.com-work`, is taken to stand for `home`. On
/// `home`, the address of a page within a repository gives that repository.
std::string repository_at(std::string_view address, std::string_view home);

/// The repositories on `home` that the checkout's own settings have as remotes, each once.
/// That of `origin` comes first.
std::vector<std::string> remotes_on(std::string_view home, const GitFolder& checkout);

}  // namespace hubward::git
