// Which refs a push updates, and with what, by git's rules for refspecs and their defaults.
#pragma once

#include <string>
#include <vector>

#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"

namespace hubward::guard::programs {

struct Destination {
  /// The whole name on the remote. It may be partly unknown.
  std::string ref;
  /// None for a deletion, or for a source that does not exist.
  Tips tips;
  /// Whether its refspec starts with `+`.
  bool is_forced = false;
};

using Destinations = std::vector<Destination>;

/// For `git push`, `send-pack` or `http-push`, each ref once. Where the remote's refs would decide,
/// it gives all that are possible. The tags of `--follow-tags` are among them only if the text
/// makes them.
Destinations destinations_of(const GitCall& call, const std::string& remote);

bool follows_tags(const GitCall& call);

/// `text` as a glob, in which each unknown stretch matches anything.
std::string as_glob(std::string_view text);

}  // namespace hubward::guard::programs
