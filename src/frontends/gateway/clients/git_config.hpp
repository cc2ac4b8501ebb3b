// git reaches the gateway through settings in one file. They send ssh remotes over https, and keep
// git from asking the user's credential helpers.
#pragma once

#include "protocols/git/runner.hpp"
#include "protocols/github/host.hpp"

namespace hubward::gateway {

struct UserSetup {
  /// These are the user's own settings for git, which may rewrite https addresses to ssh.
  git::Config git_config;
  /// This is the content of ~/.ssh/config, which may have aliases of GitHub's host.
  std::string ssh_config;
};

std::string git_config_for(const github::Host& host, const UserSetup& user);

}  // namespace hubward::gateway
