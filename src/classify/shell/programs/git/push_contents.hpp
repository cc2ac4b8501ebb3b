// Hands a push to classify/push, which looks at the commits. It is the one place where reading a
// command starts a program.
#pragma once

#include <string>

#include "classify/shell/programs/git/destinations.hpp"
#include "classify/shell/programs/git/push_target.hpp"

namespace hubward::guard::programs {

/// What `--force-with-lease` says of one ref.
struct Lease {
  /// The revision that the remote's ref has to be at, if its tracking ref is not to tell.
  std::optional<std::string> expected;

  static std::optional<Lease> of(const Arguments& arguments, const std::string& ref);
};

/// For a summary. The id depends on the content alone, and is not the one that the commit will get.
std::string simulated_commit(std::string_view id);

/// Finds nothing if the situation has no inspection. `folder` is as in `push::Push`.
PushFindings inspect_push(const GitCall& call, const PushTarget& target,
                          const Destinations& destinations, const std::string& folder);

}  // namespace hubward::guard::programs
