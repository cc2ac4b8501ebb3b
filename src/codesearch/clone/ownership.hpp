// Tells a cache from a folder that may hold someone's work, which is never reset.
#pragma once

#include <span>
#include <string>

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Fails if someone has committed, branched, tagged or stashed in a clone of ours.
Result<> check_for_commits(const Clone& clone, const Record& record);

struct Drift {
  bool any = false;
  /// A file whose content resetting would lose, or "". A deleted file loses nothing.
  std::string precious;
};

/// How the files differ from the index.
Result<Drift> find_drift(const Clone& clone, const Deadline& deadline);

/// For when the index cannot be trusted. Fails unless each file is as one of `commits` has it, or
/// is the start of that, which is what a killed git leaves.
Result<> check_files_come_from(const Clone& clone, std::span<const std::string> commits,
                               const Deadline& deadline);

/// Refuses to touch the folder, because of `evidence` that someone uses it.
Failure refuse_folder(const Clone& clone, std::string_view evidence);

}  // namespace hubward::clone
