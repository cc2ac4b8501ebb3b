// git's locks do not reach across the sandbox, so both sides can change one of these files at once.
// Each function combines the two changes. Where they touch the same ref or path, the sandbox's
// wins.
#pragma once

#include "protocols/git/runner.hpp"

namespace hubward::sandbox {

struct Versions {
  /// Both sides began with this version.
  std::string_view base;
  std::string_view inside;
  std::string_view outside;
};

std::string merge_packed_refs(const Versions& versions);

/// `git` runs in the repository, and `draft` is a file that it may use.
Result<std::string> merge_index(const Versions& versions, std::size_t hash_bytes,
                                const git::Runner& git, const Path& draft);

}  // namespace hubward::sandbox
