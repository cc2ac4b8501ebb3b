// Works out which refs a push updates, and to what, by git's rules for refspecs and their defaults.
#pragma once

#include <string>
#include <vector>

#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"

namespace hubward::guard::programs {

struct Destination {
  /// This is the ref's full name on the remote. It may be partly unknown.
  std::string ref;
  /// There are no tips for a deletion, or for a source that does not exist.
  Tips tips;
  /// This is true if the refspec starts with `+`.
  bool is_forced = false;
};

using Destinations = std::vector<Destination>;

/// Lists each ref once, for `git push`, `send-pack` or `http-push`. Where the result depends on the
/// remote's refs, every possible ref is listed. The tags of `--follow-tags` are included only if
/// the shell text creates them.
Destinations destinations_of(const GitCall& call, const std::string& remote);

bool follows_tags(const GitCall& call);

/// Converts `text` to a glob, in which each unknown part matches anything.
std::string as_glob(std::string_view text);

}  // namespace hubward::guard::programs
