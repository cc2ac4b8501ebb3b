// Tells a cache from a folder that may hold someone's work, which is never reset.
#pragma once

#include <string>

#include "checkout/clone.hpp"

namespace hubward::checkout {

/// Makes the clone ours, if it is not yet. That takes an empty folder, or an untouched cache of
/// the same repository left by another tool. A credential in its URL is removed, with a warning.
Result<> claim(const Clone& clone, const Deadline& deadline, const Notify& warn);

/// Fails if someone has committed, branched or stashed in a clone of ours.
Result<> check_for_commits(const Clone& clone, const Record& record);

struct Drift {
  bool any = false;
  /// A file whose content resetting would lose, or "". A deleted file loses nothing.
  std::string precious;
};

/// How the files differ from the index.
Result<Drift> find_drift(const Clone& clone, const Deadline& deadline);

/// Refuses to touch the folder, because of `evidence` that someone uses it.
Failure refuse_folder(const Clone& clone, std::string_view evidence);

}  // namespace hubward::checkout
