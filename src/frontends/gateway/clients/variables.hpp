// These variables and files lead git, git-lfs, gh, curl, Python and Node to the gateway.
#pragma once

#include "base/environment.hpp"
#include "frontends/gateway/clients/git_config.hpp"

namespace hubward::gateway {

struct ClientSetup {
  const github::Host& host;
  /// This is the proxy's URL, with its password.
  std::string proxy;
  /// This text stands in for the token.
  std::string token;
  std::string ca_certificate;
  /// The files go into these folders. Node fails without its script, so that one has to last as
  /// long as any process that inherits the variables.
  Path folder;
  Path lasting_folder;
  /// A sandbox has both folders at this path.
  Path mount_point;
  /// The client has these variables already. Its roots and its settings for git and Node are kept.
  const Environment& environment;
  UserSetup user;
};

/// Writes the files, and returns the variables to set.
Result<Environment> prepare_clients(const ClientSetup& setup);

/// Puts a password into a proxy's URL.
std::string with_password(std::string_view origin, std::string_view password);

}  // namespace hubward::gateway
