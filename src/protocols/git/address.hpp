// Works out which repository the address of a remote refers to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/git/config_file.hpp"

namespace hubward::git {

/// Returns the host of a URL or of a bare `host[:port]`, in lower case, without user or port.
std::string host_of(std::string_view address);

/// Returns `owner/name` for an address on `github_host`, `host/path` for one elsewhere, and "" for
/// a local path. An ssh alias, such as `work` or `github.com-work`, counts as `github_host`. On
/// that host, the address of a page within a repository gives that repository.
std::string repository_at(std::string_view address, std::string_view github_host);

/// Returns the distinct repositories on `github_host` that the checkout's own config has as
/// remotes, with `origin` first.
std::vector<std::string> remotes_on(std::string_view github_host, const GitFolder& checkout);

}  // namespace hubward::git
