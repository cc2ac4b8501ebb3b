// Describes the repository that a push goes to, as far as the checkout knows it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "classify/shell/programs/git/commands.hpp"

namespace hubward::guard::programs {

struct PushTarget {
  /// This is the remote's name or address, as passed to git.
  std::string remote;
  /// This has the format of `Action::repository`.
  std::string repository;
  /// This is true if the target is on GitHub, or may be one of the checkout's remotes that are.
  bool is_github = false;
  /// This is true if the commits leave this machine, from or to a repository on GitHub.
  bool may_expose_secrets = false;
  /// The tracking refs of these remotes show what the target has.
  std::set<std::string> tracking_remotes;
  /// This maps full ref names on the target to the ids of their tracking refs.
  std::multimap<std::string, std::string> refs;
  /// These are the short names of the known default branches, and of those that may be the default.
  std::set<std::string> default_branches;
  std::set<std::string> presumed_default_branches;

  static PushTarget find(const GitCall& call, std::string remote, std::string repository);
};

}  // namespace hubward::guard::programs
