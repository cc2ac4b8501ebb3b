// `look_up` finds what a repository has at a path.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::contents {

struct Location {
  RepoArgs repository;
  /// An empty ref means the default branch.
  std::string ref;
  /// An empty path means the root.
  std::string path;

  /// Returns the location's `repo://` resource URI.
  [[nodiscard]] std::string uri() const;
  /// Resolves a symlink at this location. Returns nothing if `target` leaves the repository.
  [[nodiscard]] std::optional<Location> follow_link(std::string_view target) const;
};

struct Entry {
  /// The location's ref is fully qualified, where that is known.
  Location location;
  /// `metadata` is the contents API's reply. For a directory, it has `entries`.
  Json metadata;
  std::vector<std::string> notes;
};

/// Tries a bare ref as a branch, then as a tag. The error for a missing path lists near matches.
Result<Entry> look_up(const github::Api& github, Location location);

}  // namespace hubward::tools::contents
