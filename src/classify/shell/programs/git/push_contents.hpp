// Passes a push to classify/push, which inspects the commits. This is the only place where
// classifying a command starts a program.
#pragma once

#include <string>

#include "classify/shell/programs/git/destinations.hpp"
#include "classify/shell/programs/git/push_target.hpp"

namespace hubward::guard::programs {

/// A lease is what `--force-with-lease` specifies for one ref.
struct Lease {
  /// The remote ref must be at this revision. If it is unset, the tracking ref is used.
  std::optional<std::string> expected;

  static std::optional<Lease> of(const Arguments& arguments, const std::string& ref);
};

/// Describes a simulated commit for a summary. Its id depends only on content, and is not final.
std::string simulated_commit(std::string_view id);

/// Finds nothing if `ClassifierInput::inspection` is null. `folder` is as in `push::Push`.
PushFindings inspect_push(const GitCall& call, const PushTarget& target,
                          const Destinations& destinations, const std::string& folder);

}  // namespace hubward::guard::programs
