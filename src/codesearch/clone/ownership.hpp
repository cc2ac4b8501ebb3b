// Distinguishes a cache from a folder that may hold someone's work, which is never reset.
#pragma once

#include <span>
#include <string>

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Fails if someone has committed, branched, tagged or stashed in a clone of ours.
Result<> check_for_commits(const Clone& clone, const Record& record);

struct Drift {
  bool any = false;
  /// A reset would lose this file's content; "" if there is none. Deleted files do not count.
  std::string modified_file;
};

/// Compares the files with the index.
Result<Drift> find_drift(const Clone& clone, const Deadline& deadline);

/// Checks the files without trusting the index. Fails unless each file equals its version in one of
/// `commits`, or is a prefix of it, which is what a killed git leaves.
Result<> check_files_come_from(const Clone& clone, std::span<const std::string> commits,
                               const Deadline& deadline);

/// Returns the refusal to touch a folder, because `evidence` shows that someone uses it.
Failure refuse_folder(const Clone& clone, std::string_view evidence);

}  // namespace hubward::clone
