// The repository that a push goes to, as far as the checkout knows it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "classify/shell/programs/git/commands.hpp"

namespace hubward::guard::programs {

struct PushTarget {
  /// The name or the address that git is given.
  std::string remote;
  /// As `Action::repository` spells it.
  std::string repository;
  /// Whether it is on GitHub, or cannot be told apart from a remote of the checkout that is.
  bool is_github = false;
  /// Whether the commits leave this machine, from or to a repository on GitHub.
  bool may_expose_secrets = false;
  /// The remotes whose tracking refs show what it has.
  std::set<std::string> tracking_remotes;
  /// Their ids, by the whole names that the refs have there.
  std::multimap<std::string, std::string> refs;
  /// The short names of the branches that are its default, and of those that may be.
  std::set<std::string> default_branches;
  std::set<std::string> presumed_default_branches;

  static PushTarget find(const GitCall& call, std::string remote, std::string repository);
};

}  // namespace hubward::guard::programs
